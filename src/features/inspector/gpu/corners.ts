// What the vertex shader gave the corners of a fragment's primitive, and how much each of them counts.
import type { Draw } from '../../export/trace/objects.js';
import type { Fragment } from './fragments.js';
import type { Probe } from './probe.js';
import type { Replayer } from './replay.js';

export interface Corner {
  vertex: number;
  /** `gl_Position`. */
  position: number[];
  /** In pixels of the target, from its bottom left. Missing for a corner behind the camera. */
  pixel: number[] | undefined;
  /** In the order of the probe's. */
  varyings: number[][];
  /** Its share of the varyings, corrected for perspective. */
  weight: number;
}

const cross = (a: number[], b: number[]): number[] =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const dot = (a: number[], b: number[]): number => a.reduce((sum, part, i) => sum + part * b[i], 0);

/** The weights by which corners in clip space mix into the point that is seen at x and y, from -1 to 1. */
function weightsAt(positions: number[][], x: number, y: number, aspect: number): number[] {
  const rays = positions.map((position) => [position[0], position[1], position[3]]);
  let weights = [1];
  if (rays.length === 3)
    weights = rays.map((_, i) => dot([x, y, 1], cross(rays[(i + 1) % 3], rays[(i + 2) % 3])));
  if (rays.length === 2) {
    const [a, b] = rays.map(([across, up, w]) => [(across / w - x) * aspect, up / w - y]);
    const along = [b[0] - a[0], b[1] - a[1]];
    weights = [dot(b, along) / rays[0][2], -dot(a, along) / rays[1][2]];
  }
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}

/** Runs the vertex shader for each corner, and captures its outputs. Call it within the spare context's `use`. */
export function cornersOf(replayer: Replayer, probe: Probe, draw: Draw, fragment: Fragment): Corner[] {
  const { gl } = replayer.spare;
  const { vertex: vertexText, fragment: fragmentText } = draw.inputs.program;
  const names = ['gl_Position', ...new Set(probe.varyings.map(({ name }) => name))];
  const program = replayer.once(['corners', probe], () =>
    replayer.spare.link(vertexText, fragmentText, names),
  );
  if (!program) return [];
  const { primitives, primitive, instance, fragCoord } = fragment;
  const stride = probe.varyings.reduce((sum, { size }) => sum + size, 4);
  const buffer = replayer.once(['corners'], () => gl.createBuffer());
  const adjust = (): void => {
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.disable(gl.BLEND);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 4 * stride * (instance + 1), gl.STREAM_COPY);
    gl.beginTransformFeedback(gl.POINTS);
  };
  const corners = primitives.verticesOf(primitive).map((vertex) => {
    const floats = new Float32Array(stride);
    replayer.run(draw, {
      program,
      adjust,
      call: { name: 'drawArraysInstanced', args: [gl.POINTS, vertex, 1, instance + 1] },
    });
    gl.endTransformFeedback();
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 4 * stride * instance, floats);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    let at = 4;
    const varyings = probe.varyings.map(({ type, size }) => {
      const values =
        type[0] === 'i'
          ? new Int32Array(floats.buffer)
          : type[0] === 'u'
            ? new Uint32Array(floats.buffer)
            : floats;
      return [...values.subarray(at, (at += size))];
    });
    return { vertex, position: [...floats.subarray(0, 4)], varyings };
  });
  const [left, bottom, width, height] = draw.state.get('viewport')!.args as number[];
  const [x, y] = [(2 * (fragCoord[0] - left)) / width - 1, (2 * (fragCoord[1] - bottom)) / height - 1];
  const weights = weightsAt(
    corners.map(({ position }) => position),
    x,
    y,
    width / height,
  );
  return corners.map((corner, index) => {
    const [across, up, , w] = corner.position;
    const pixel =
      w > 0 ? [left + ((across / w + 1) * width) / 2, bottom + ((up / w + 1) * height) / 2] : undefined;
    return { ...corner, pixel, weight: weights[index] };
  });
}
