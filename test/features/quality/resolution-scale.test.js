import { ResolutionScale } from '../../../src/features/quality/resolution-scale.js';
import { expect } from '../../support/index.js';

/** Feeds a minute of frames that cost `costAt(area, seconds)`, give or take 15%. Returns each change of scale. */
function simulate(costAt, least = 0.1) {
  const scale = new ResolutionScale();
  const changes = [];
  let seed = 1;
  for (let seconds = 0; seconds < 60;) {
    const before = scale.value;
    seed = (seed * 48271) % 2147483647;
    const cost = costAt(before ** 2, seconds) * (0.85 + (0.3 * seed) / 2147483647);
    scale.add(cost, least);
    seconds += Math.max(cost, 16.7) / 1000;
    if (scale.value !== before) changes.push({ seconds, value: scale.value });
  }
  return changes;
}

describe('the scale of a moving scene', () => {
  it('reaches 30 frames a second within three seconds, with no needless blur, and settles', () => {
    for (const full of [30, 45, 80, 200, 400, 800])
      for (const fixed of [0, 4, 10]) {
        const changes = simulate((area) => fixed + full * area);
        const costOf = ({ value }) => fixed + full * value ** 2;
        const what = `${fixed} + ${full} ms`;
        expect(costOf(changes.findLast(({ seconds }) => seconds < 3)), what).to.be.below(28);
        expect(costOf(changes.at(-1)), what).to.be.within(15, 25);
        expect(changes.filter(({ seconds }) => seconds > 3).length, `later changes at ${what}`).to.be.at.most(
          1,
        );
      }
  });

  it('stays whole through single long frames', () => {
    let frame = 0;
    expect(simulate(() => (++frame % 10 ? 8 : 500))).to.eql([]);
  });

  it('goes back up, and stays there, where fewer pixels do not help', () => {
    expect(simulate((area) => 100 + 5 * area).map(({ value }) => value === 1)).to.eql([false, true]);
  });

  it('is whole again within a few seconds of the scene becoming light', () => {
    const last = simulate((area, seconds) => 2 + area * (seconds < 10 ? 300 : 5)).at(-1);
    expect(last.value).to.equal(1);
    expect(last.seconds).to.be.within(10, 14);
  });

  it('stops following a scene that is slow and fast by turns', () => {
    const changes = simulate((area, seconds) => area * (seconds % 4 < 2 ? 200 : 60));
    expect(changes.filter(({ seconds }) => seconds > 10)).to.eql([]);
  });

  it('never goes below the least that it is allowed', () => {
    expect(simulate((area) => 5000 * area, 0.25).map(({ value }) => value)).to.eql([0.25]);
  });
});
