import { attribute } from '../../core/dom/attribute.js';
import type { VectorInput } from '../../core/dom/node.js';
import { GlShape } from '../../core/dom/shape.js';
import type { Geometry } from '../../core/scene/geometry.js';
import { SceneNode } from '../../core/scene/node.js';
import { Shape } from '../../core/scene/shape.js';
import { parseColor, type Color } from '../../core/values/color.js';
import { keyword, parseText } from '../../core/values/scalars.js';
import { addLowParts, isFar } from '../shapes/far-data.js';
import { precisionChunks } from '../shapes/precision.js';
import { VertexStore } from '../shapes/vertex-store.js';
import { fillEvenOdd, fillNonzero } from './fill.js';
import { parsePath, type Subpath } from './path-data.js';
import { PathDetail } from './path-detail.js';
import { Polyline } from './polyline.js';
import { CAPS, JOINS, StrokeStyle, type Cap, type Join } from './stroke-style.js';
import { fillAsScaled } from './scaled-fill.js';
import { makeStroke, parseDash, parseWidth } from './stroking.js';

const isNone = (value: unknown): boolean => typeof value === 'string' && /^\s*none\s*$/i.test(value);

/**
 * SVG path data in scene units, y up, filled with `color` unless that is `none`.
 *
 * @tag gl-path
 */
export class GlPath extends GlShape {
  /** SVG path data. */
  @attribute(parseText, '') d!: string;
  /** Which places are inside where subpaths overlap or cross, as in SVG. */
  @attribute(keyword('nonzero', 'evenodd'), 'nonzero') fillRule!: 'nonzero' | 'evenodd';
  /** The colour of the outline; `none` by default. */
  @attribute((value) => (isNone(value) ? undefined : parseColor(value))) stroke: Color | undefined;
  /** In CSS pixels. */
  @attribute(parseWidth, 1) strokeWidth!: number;
  /** The shape of the outline's corners: `miter`, `round` or `bevel`. */
  @attribute(keyword(...JOINS), 'miter') join!: Join;
  /** The shape of the outline's ends: `butt`, `round` or `square`. */
  @attribute(keyword(...CAPS), 'butt') cap!: Cap;
  /** The lengths of the outline's dashes and gaps in turn, in CSS pixels. */
  @attribute(parseDash) dash: number[] | undefined;

  #filled = true;
  #outline: { node: SceneNode; strokeStyle: StrokeStyle; polyline: Polyline } | undefined;
  readonly #detail = new PathDetail(() => this.requestUpdate());
  #parsed: { d?: string; error?: Error } = {};
  /** All that follows from one flattening of `d`, each made when first needed. */
  #made: {
    fillRule?: string;
    subpaths?: Subpath[];
    fill?: Geometry;
    coarseFill?: Geometry;
    stroke?: Geometry;
    error?: Error;
  } = {};

  /** What placed the pass's shapes through its scales, when the fill was last drawn. */
  #scaling: unknown;

  constructor() {
    super();
    this.drawing.onBeforeCompile = (_, { pass }) => {
      if (this.#scaling === (this.#scaling = pass!.materialHooks.get('scales'))) return;
      this.#made.fill = undefined;
      this.requestUpdate();
    };
  }

  /** The fill: a CSS colour, three or four numbers from 0 to 1, or `none`. */
  override get color(): Color {
    return super.color;
  }

  override set color(value: VectorInput) {
    if (this.#filled === isNone(value)) this.requestUpdate();
    this.#filled = !isNone(value);
    super.color = this.#filled ? value : [0, 0, 0, 0];
  }

  /** From 0 to 1, for the fill and the outline. */
  override get opacity(): number {
    return super.opacity;
  }

  override set opacity(value: number | string | null | undefined) {
    super.opacity = value;
    const node = this.#outline?.node;
    if (node) node.opacity = super.opacity;
  }

  protected override build(): void {
    const { d, fillRule, stroke, strokeWidth } = this;
    const shape = this.drawing;
    if (d !== this.#parsed.d) this.#parse(d);
    else if (fillRule !== this.#made.fillRule) this.#made = {};
    else if (this.#detail.outdated) this.#made = { coarseFill: this.#made.fill };
    const made = this.#made;
    super.build();
    try {
      made.fillRule = fillRule;
      if (!this.#parsed.error) made.subpaths ??= this.#detail.refine();
      if (this.#filled && made.subpaths && !made.error)
        made.fill ??= makeFill(made.subpaths, fillRule, this.#detail.needsDoubles, this.sceneNode);
    } catch (error) {
      // Finer curves may take a fill past its limit, which is no reason to stop drawing it.
      made.fill = made.coarseFill;
      if (!made.fill) made.error = error as Error;
    }
    this.report('d', this.#parsed.error ?? (this.#filled ? made.error : undefined));
    shape.geometry = (this.#filled && made.fill) || null;
    shape.chunks = precisionChunks(made.fill) ?? [];
    if (!stroke || !made.subpaths) return this.#dropOutline();
    // Under a 3D camera, keeps the fill behind all the width of the outline.
    shape.state = { ...shape.state, polygonOffset: this.polygonOffset ?? [strokeWidth, 1] };
    this.#buildOutline(made.subpaths, stroke);
  }

  #parse(d: string): void {
    this.#parsed = { d };
    this.#made = {};
    this.sceneNode.component = null;
    try {
      if (!this.#detail.set(parsePath(d))) return;
      this.sceneNode.component = this.#detail;
    } catch (error) {
      this.#parsed.error = error as Error;
    }
  }

  #buildOutline(subpaths: Subpath[], color: Color): void {
    if (!this.#outline) {
      const strokeStyle = new StrokeStyle();
      const { node, polyline } = (this.#outline = {
        node: new SceneNode(this),
        strokeStyle,
        polyline: new Polyline(strokeStyle),
      });
      makeStroke((node.shape = new Shape()));
      node.shape.chunks = [...strokeStyle.chunks, polyline.chunk];
    }
    const { node, strokeStyle, polyline } = this.#outline;
    const { strokeWidth: width, join, cap, dash = [], opacity, blend, depthTest, depthWrite } = this;
    // As in SVG, a move on its own draws nothing.
    const geometry = (this.#made.stroke ??= polyline.set(
      subpaths.filter(({ points }) => points.length > 2),
      2,
    ));
    Object.assign(strokeStyle, { width, join, cap, dash });
    if (!node.graph) node.insert(this.sceneNode);
    node.shape!.geometry = geometry;
    node.shape!.state = { blend, depthTest, depthWrite };
    node.setColor(color);
    node.opacity = opacity;
    node.overrides = this.sceneNode.overrides;
    node.stateOverrides = this.sceneNode.stateOverrides;
    node.restructure();
  }

  #dropOutline(): void {
    this.#outline?.node.remove();
    this.#outline = this.#made.stroke = undefined;
  }
}

function makeFill(
  subpaths: Subpath[],
  rule: GlPath['fillRule'],
  inDoubles: boolean,
  node: SceneNode,
): Geometry {
  const fill = rule === 'evenodd' ? fillEvenOdd : fillNonzero;
  const corners = {
    values: fillAsScaled(
      fill,
      subpaths.map(({ points }) => points),
      node,
    ),
  };
  const count = corners.values.length / 2;
  const store = new VertexStore();
  const position = { data: store.take('vertices', corners), size: 2 };
  const geometry: Geometry = {
    mode: 'triangles',
    attributes: { position },
    vertexCount: count,
    first: 0,
    count,
  };
  if (inDoubles || isFar(geometry)) addLowParts(geometry, corners, store);
  return geometry;
}
