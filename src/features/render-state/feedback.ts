import type { Gpu } from '../../core/gl/gpu.js';
import type { StateChange } from '../../core/gl/state.js';
import { outlineOf } from '../../core/render/authored.js';
import { authoredShaders } from '../../core/render/hooks.js';
import type { Attribute, Geometry } from '../../core/scene/geometry.js';
import { inherit, type ShaderCode } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import { idOf } from '../../core/scene/types.js';
import { FeedbackData } from './feedback-data.js';

/** As many as every WebGL2 GPU captures into separate buffers. */
const MAX_FEEDBACK = 4;

/** An attribute as a `<gl-attribute feedback>` gives it. */
type Fed = Attribute & {
  name: string;
  divisor: number;
  feedback: { varying: string; element: Element };
  /** The attribute that this one has replaced in its geometry. */
  given?: Fed;
};

const dataByElement = new WeakMap<Element, FeedbackData>();

const typeOf = (vertex: ShaderCode | undefined, varying: string): string | undefined =>
  outlineOf(vertex, 'vertex')?.varyings.find(({ name, isArray }) => name === varying && !isArray)?.type;

/** Gives an attribute a buffer that can be written, filled with its data or else with its `value` throughout. */
function makeWritable(geometry: Geometry, attribute: Fed, type = ''): FeedbackData {
  const { attributes, vertexCount, instances = 1 } = geometry;
  const given = attribute.given ?? attribute;
  const { name, divisor, feedback } = given;
  if (!/^([iu]?vec\d|float|u?int)$/.test(type))
    throw new Error(
      `the vertex shader has no number or vector ${feedback.varying} among its outputs, to feed ${name}`,
    );
  const size = +type.at(-1)! || 1;
  if (
    given.data &&
    (given.size !== size || !(/^[iu]/.test(type) || given.data.array instanceof Float32Array))
  )
    throw new Error(`${name} needs ${size} 32-bit numbers at a time, since ${feedback.varying} is a ${type}`);

  const data = dataByElement.get(feedback.element) ?? new FeedbackData(new Float32Array());
  dataByElement.set(feedback.element, data);
  const length = size * (divisor ? instances : vertexCount);
  const origin = [type, length, given.data ? [idOf(given.data), given.data.version] : given.value].join();
  if (origin !== data.origin)
    data.set(given.data ? given.data.array : new Float32Array(length).map((_, i) => given.value[i % size]));
  data.origin = origin;
  const writable = { ...given, data, size, given };
  for (const key in attributes) if (attributes[key] === attribute) attributes[key] = writable;
  return data;
}

/** Captures each output while the shape is drawn or, unless that is as points in order, in a draw call before. */
function capture(
  geometry: Geometry,
  all: FeedbackData[],
  perInstance: boolean,
  fits: (node: SceneNode) => boolean,
): StateChange {
  const { mode, indices, count, vertexCount, instances } = geometry;
  const inPlace = mode === 'points' && !indices && !instances && count === vertexCount;
  let capturing = false;
  const finish = ({ gl }: Gpu): void => {
    if (!capturing) return;
    capturing = false;
    gl.endTransformFeedback();
    all.forEach((_, index) => gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, index, null));
  };
  return {
    colorOnly: true,
    apply(gpu, _state, { node, graph }) {
      const { gl } = gpu;
      if (!(capturing = fits(node))) return;
      all.forEach((data, index) => {
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, index, data.buffer!.next);
        data.capturedFrame = graph.clock.frame;
      });
      gl.beginTransformFeedback(gl.POINTS);
      if (inPlace) return;
      gpu.toggle(gl.RASTERIZER_DISCARD, true);
      if (perInstance) gl.drawArraysInstanced(gl.POINTS, 0, 1, instances ?? 1);
      else gl.drawArrays(gl.POINTS, 0, vertexCount);
      gpu.toggle(gl.RASTERIZER_DISCARD, false);
      finish(gpu);
    },
    restore: finish,
  };
}

/** Adds transform feedback to a shape's material, if any of its attributes asks for it. Returns their data. */
export function addFeedback(draft: MaterialDraft, node: SceneNode): FeedbackData[] {
  const geometry = node.shape!.geometry!;
  const fed = [...new Set(Object.values(geometry.attributes) as (Fed | undefined)[])].filter(
    (attribute): attribute is Fed => !!attribute?.feedback,
  );
  if (!fed.length) return [];
  if (!inherit(node, false, ({ vertex }) => vertex)) throw new Error('feedback needs a vertex shader');
  // Its text is still to come.
  if (!draft.vertex) return [];
  const varyings = fed.map(({ feedback }) => feedback.varying);
  if (fed.length > MAX_FEEDBACK || new Set(varyings).size < fed.length)
    throw new Error(`up to ${MAX_FEEDBACK} attributes can have feedback, each from an output of its own`);
  if (fed.some(({ divisor }) => divisor > 1 || divisor !== fed[0].divisor))
    throw new Error('the attributes with feedback must all have a divisor of 0, or all of 1');

  const types = varyings.map((varying) => typeOf(draft.vertex, varying));
  const all = fed.map((attribute, index) => makeWritable(geometry, attribute, types[index]));
  for (const data of all) data.node = node;
  // While an edit does not compile, the last good program draws, and its outputs may be of other sizes.
  const fits = ({ lastGoodProgram }: SceneNode): boolean =>
    varyings.every((varying, index) => typeOf(lastGoodProgram?.vertex, varying) === types[index]);
  const feedbackVaryings = varyings.map((name) => authoredShaders.value!.upgradedName(name));
  draft.chunks = [...draft.chunks, { phase: 'output', modern: true, feedbackVaryings }];
  draft.stateChanges = [...draft.stateChanges, capture(geometry, all, !!fed[0].divisor, fits)];
  node.graph!.drawsEveryStep = true;
  return all;
}

/** Brings attributes to the clock's frame, and returns how many frames ago the last of them had its starting values. */
export function advanceFeedback(all: readonly FeedbackData[], draw: DrawContext, gpu: Gpu): number {
  const clock = draw.follow(draw.graph.clock);
  for (const data of all) data.advance(gpu, clock);
  return Math.min(draw.frame, ...all.map(({ firstFrame }) => clock.frame - firstFrame));
}
