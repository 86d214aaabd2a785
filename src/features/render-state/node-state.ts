import type { Projection } from '../../core/dom/scene/projection.js';
import type { Gpu } from '../../core/gl/gpu.js';
import { isPassView } from '../../core/gl/scissor.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { DrawArea, NodeState } from '../../core/scene/node-state.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft, StateDescriptor } from '../../core/scene/shape.js';
import { addFeedback, advanceFeedback } from './feedback.js';
import type { FeedbackData } from './feedback-data.js';
import { BLEND_EQUATION, BLEND_FUNC, COLOR_MASK, DEPTH_FUNC, FRONT_FACE } from './fixed-function.js';
import type { Settings } from './settings.js';
import { STENCIL, usesStencil } from './stencil.js';
import { areaOf, mapClipSpace, SCISSOR, sizedByViewport, VIEWPORT, WHOLE } from './viewport.js';

/** The same draw call, with some of its values replaced. */
const withValues = (draw: DrawContext, values: object): DrawContext =>
  new Proxy(draw, {
    get(_, key) {
      const value: unknown = Reflect.get(key in values ? values : draw, key);
      return typeof value === 'function' ? value.bind(draw) : value;
    },
  });

/** The settings that reach a node, its own and its ancestors'. */
export class ResolvedState implements NodeState {
  passedOn: NodeState = this;
  readonly blends: boolean;
  readonly keepsPlace: boolean;
  readonly stencilTest: string | undefined;
  readonly #key: string;
  /** Of the node's own shape. */
  #feedback: FeedbackData[] = [];

  constructor(readonly settings: Settings) {
    const { blendFunc, blendEquation, stencilFunc, stencilOp, colorMask, depthFunc = 'less' } = settings;
    this.blends = !!(blendFunc ?? blendEquation);
    this.keepsPlace = !!(stencilOp ?? colorMask) || depthFunc[0] !== 'l';
    this.stencilTest = stencilFunc;
    this.#key = JSON.stringify(settings);
  }

  apply(draft: MaterialDraft, node: SceneNode): StateDescriptor {
    const { settings } = this;
    const { depthFunc, frontFace, colorMask, blendFunc, blendEquation, viewport, scissor } = settings;
    const state = { ...node.shape!.state };
    if (depthFunc) state.depthTest ??= true;
    // Soft edges and opacity fade whichever channels the source factor leaves to them.
    if (blendFunc) state.blend = blendFunc.startsWith('one ') ? 'premultiplied' : 'normal';
    else if (blendEquation && (state.blend ?? 'none') === 'none') state.blend = 'normal';
    const changes = [
      viewport && VIEWPORT,
      scissor && SCISSOR,
      frontFace && FRONT_FACE,
      colorMask && COLOR_MASK,
      depthFunc && state.depthTest && DEPTH_FUNC,
      blendFunc && BLEND_FUNC,
      blendEquation && BLEND_EQUATION,
      usesStencil(settings) && STENCIL,
    ].filter((change) => !!change);
    draft.stateChanges = [...changes, ...draft.stateChanges];
    if (changes.length) draft.batchKey += this.#key;
    if (viewport) draft.chunks = draft.chunks.map(sizedByViewport);
    // A shape with feedback has a state of its own, and an inherited one is shared.
    if (node.stateOverrides) this.#feedback = addFeedback(draft, node);
    return state;
  }

  prepare(draw: DrawContext, gpu: Gpu): DrawContext {
    const { viewport, blendFunc } = this.settings;
    if (this.#feedback.length) draw = withValues(draw, { frame: advanceFeedback(this.#feedback, draw, gpu) });
    if (blendFunc?.startsWith('one ') && !draw.variant) draw = withValues(draw, { blend: 'premultiplied' });
    if (!viewport || !isPassView(draw)) return draw;
    const area = this.inViewport(draw);
    return withValues(draw, { view: area.view, inViewport: withValues(draw, area) });
  }

  inViewport(area: DrawArea): DrawArea {
    return areaOf(this.settings.viewport ?? WHOLE, area);
  }

  toTarget(matrix: Matrix): void {
    const [x, y, width, height] = this.settings.viewport ?? WHOLE;
    mapClipSpace(matrix, matrix, [width, height, 2 * x + width - 1, 2 * y + height - 1]);
  }

  reframe(projection: Projection): void {
    const { pass, toClip, pixels } = projection;
    const { view } = this.inViewport({ pass, view: pass.view, width: pixels[0], height: pixels[1] });
    this.toTarget(Object.assign(toClip, view.viewProjection));
    const shows = projection.shows.bind(projection);
    const isInside = (rectangle: number[] | undefined, clip: number[]): boolean =>
      !rectangle ||
      clip.every(
        (part, axis) =>
          Math.abs(part + 1 - 2 * rectangle[axis] - rectangle[axis + 2]) < rectangle[axis + 2] + 1e-6,
      );
    const { viewport, scissor } = this.settings;
    projection.shows = (x, y) =>
      shows(x, y) && [viewport, scissor].every((rectangle) => isInside(rectangle, projection.clipAt(x, y)));
  }
}
