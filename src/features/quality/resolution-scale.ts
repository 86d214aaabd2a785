// In milliseconds of the GPU's time for a frame. A step up from below FAST cannot reach SLOW, so it is not undone.
const SLOW = 24;
const TARGET = 20;
const FAST = 16;
const LEAST_STEP_UP = 1.2;

/** A verdict takes the median of at least so many frames, over at least so long. */
const MIN_FRAMES = 3;
const WINDOW_MILLISECONDS = 250;
/** How many verdicts in a row it takes to change a scale that had settled. */
const VERDICTS = 3;

/** Chooses the share of its width and height at which a moving scene is drawn, from how long its frames take. */
export class ResolutionScale {
  value = 1;
  #costs: number[] = [];
  #elapsed = 0;
  #isFirst = true;
  #slowVerdicts = 0;
  #fastVerdicts = 0;
  /** How many fast verdicts a step up takes. */
  #patience = VERDICTS;
  #rose = false;
  /** Where a descent began, until it is known whether it helped. */
  #trial: { value: number; cost: number } | undefined;
  /** Frames are slow only above this. It is raised where fewer pixels do not help, as with millions of vertices. */
  #limit = SLOW;

  /**
   * Takes a frame that was drawn at `value`: its time on the GPU, and the least scale that the scene allows. Returns
   * true on finding that the scene is fast at full size.
   */
  add(cost: number, least: number): boolean {
    const costs = this.#costs;
    // The scene has been seen to be slow already, and more such frames would be a long wait.
    const isCertain = this.#isFirst && cost > WINDOW_MILLISECONDS / 2;
    this.#isFirst = false;
    costs.push(cost);
    this.#elapsed += Math.max(cost, FAST);
    if (!isCertain && (costs.length < MIN_FRAMES || this.#elapsed < WINDOW_MILLISECONDS)) return false;
    this.#costs = [];
    this.#elapsed = 0;
    const median = costs.sort((a, b) => a - b)[(costs.length - 1) >> 1];
    this.value = Math.min(1, Math.max(least, this.#judge(median)));
    return this.value === 1 && median < FAST;
  }

  #judge(cost: number): number {
    const { value } = this;
    const trial = this.#trial;
    const fitting = value * Math.sqrt(TARGET / cost);
    this.#fastVerdicts = cost < FAST ? this.#fastVerdicts + 1 : 0;
    this.#slowVerdicts = cost > this.#limit ? this.#slowVerdicts + 1 : 0;
    if (cost < SLOW) {
      this.#trial = undefined;
      this.#limit = SLOW;
    } else if (trial && (value / trial.value) ** 2 < 0.5) {
      this.#trial = undefined;
      if (cost > 0.75 * trial.cost) {
        this.#limit = 1.5 * trial.cost;
        return trial.value;
      }
    }
    if (this.#slowVerdicts >= VERDICTS || cost > 2 * this.#limit) {
      this.#trial ??= { value, cost };
      // A step that falls short is followed up at once.
      this.#slowVerdicts = VERDICTS - 1;
      // A scene whose frames vary settles on the size that suits the slow ones.
      if (this.#rose) this.#patience *= 4;
      this.#rose = false;
      return fitting;
    }
    if (value === 1 || this.#fastVerdicts < this.#patience) return value;
    this.#fastVerdicts = 0;
    this.#rose = true;
    // A very short time is too rough to leap by.
    return Math.min(2 * value, Math.max(LEAST_STEP_UP * value, fitting));
  }
}
