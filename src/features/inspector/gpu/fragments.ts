// Asks the GPU what happens at one pixel: which draws reach it, and what the fragment shader sees there.
import { isDrawCommand, type Command, type Draw } from '../../export/trace/objects.js';
import { isEnabled } from '../../export/trace/state.js';
import { Primitives } from './primitives.js';
import { SHOW, type Probe } from './probe.js';
import type { Changes, Replayer } from './replay.js';
import type { Target } from './snapshot.js';

/** Every GPU has textures this wide. */
const STRIP_WIDTH = 2048;

export interface Fragment {
  fragCoord: number[];
  /** In the order of the probe's. */
  varyings: number[][];
  color: number[];
  primitives: Primitives;
  primitive: number;
  instance: number;
}

/** The least whole number from 1 to `most` for which something holds, which it does for all above. */
function leastWith(most: number, holds: (count: number) => boolean): number {
  let [low, high] = [1, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One pixel of a target. Call its methods within the spare context's `use`. */
export class PixelHistory {
  /** The draws whose fragments pass the depth and stencil tests there, in order. */
  readonly hits: Draw[];
  /** The target's commands, less those that a scissor keeps away. */
  readonly #commands: Command[];

  constructor(
    readonly replayer: Replayer,
    readonly target: Target,
    readonly pixel: readonly number[],
  ) {
    const { gl } = replayer.spare;
    const [x, y] = pixel;
    const commands = (this.#commands = target.commands.filter(({ state }) => {
      const [left, bottom, width, height] = (state.get('scissor')?.args ?? [x, y, 1, 1]) as number[];
      return x >= left && x < left + width && y >= bottom && y < bottom + height;
    }));
    const [width, rows] = [
      Math.min(commands.length, STRIP_WIDTH) || 1,
      Math.ceil(commands.length / STRIP_WIDTH) || 1,
    ];
    const strip = replayer.bindScratch(width, rows, gl.RGBA8, 0, 'strip');
    const scratch = replayer.bindScratch(target.width, target.height, gl.RGBA8);
    replayer.clear(pixel);
    // Any fragment turns the white pixel black, which is copied to a strip that is read in one go.
    const blacken = (): void => {
      gl.colorMask(true, true, true, true);
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ZERO, gl.ZERO);
      gl.blendEquation(gl.FUNC_ADD);
    };
    commands.forEach((command, index) => {
      const [column, row] = [index % width, Math.floor(index / width)];
      gl.bindFramebuffer(gl.FRAMEBUFFER, scratch);
      replayer.limitTo(pixel);
      gl.clearBufferfv(gl.COLOR, 0, [1, 1, 1, 1]);
      this.#run(command, { adjust: blacken });
      replayer.unmask();
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, strip);
      gl.blitFramebuffer(
        x,
        y,
        x + 1,
        y + 1,
        column,
        row,
        column + 1,
        row + 1,
        gl.COLOR_BUFFER_BIT,
        gl.NEAREST,
      );
    });
    const marks = new Uint8Array(4 * width * rows);
    gl.bindFramebuffer(gl.FRAMEBUFFER, strip);
    gl.readPixels(0, 0, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, marks);
    this.hits = commands.filter(
      (command, index): command is Draw => isDrawCommand(command) && !marks[4 * index],
    );
  }

  /** What a hit's fragment shader writes. */
  colorOf(draw: Draw): number[] {
    const { gl } = this.replayer.spare;
    const adjust = (): void => (gl.disable(gl.BLEND), gl.colorMask(true, true, true, true));
    return this.#read(draw, { adjust }, gl.RGBA32F);
  }

  /** The last fragment that a hit makes there. */
  fragmentOf(draw: Draw, probe: Probe): Fragment {
    const { gl } = this.replayer.spare;
    const primitives = new Primitives(draw);
    const add = probe.showing(SHOW.count, [1, 1, 1, 1], undefined, () => {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      gl.blendEquation(gl.FUNC_ADD);
    });
    // WebGL cannot say which primitive a fragment is of. It is the first by which all the fragments are there.
    const fragments = (count: number, instances: number): number =>
      instances && this.#read(draw, { ...add, call: primitives.callFor(count, instances) }, gl.RGBA16F)[0];
    const all = fragments(primitives.count, primitives.instances);
    const instances = leastWith(primitives.instances, (some) => fragments(primitives.count, some) === all);
    const ofInstance = (count: number): number =>
      fragments(count, instances) - fragments(count, instances - 1);
    const own = ofInstance(primitives.count);
    const read = (what: number): number[] => this.#read(draw, probe.showing(what), gl.RGBA32F);
    return {
      fragCoord: read(SHOW.fragCoord),
      varyings: probe.varyings.map(({ size }, index) => read(index).slice(0, size)),
      color: read(SHOW.color),
      primitives,
      primitive: leastWith(primitives.count, (some) => ofInstance(some) === own) - 1,
      instance: instances - 1,
    };
  }

  #run(command: Command, changes: Changes): void {
    const adjust = (): void => {
      changes.adjust?.();
      this.replayer.limitTo(this.pixel);
    };
    this.replayer.run(command, { ...changes, adjust });
  }

  /** Runs a changed draw over the depth and stencil that the commands before it leave, and reads the pixel. */
  #read(draw: Draw, changes: Changes, format: number): number[] {
    const { replayer, target, pixel } = this;
    const { gl } = replayer.spare;
    const hide = (): void => (gl.disable(gl.BLEND), gl.colorMask(false, false, false, false));
    const values = new Float32Array(4);
    gl.getExtension('EXT_color_buffer_float');
    replayer.bindScratch(target.width, target.height, format);
    replayer.clear(pixel);
    for (const command of this.#commands.slice(0, this.#commands.indexOf(draw))) {
      const leavesDepth = isEnabled(command.state, 'DEPTH_TEST') && this.hits.includes(command as Draw);
      if (!command.inputs || leavesDepth || isEnabled(command.state, 'STENCIL_TEST'))
        this.#run(command, { adjust: hide });
    }
    this.#run(draw, changes);
    gl.readPixels(pixel[0], pixel[1], 1, 1, gl.RGBA, gl.FLOAT, values);
    return [...values];
  }
}
