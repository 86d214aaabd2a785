import type { Geometry } from '../scene/geometry.js';
import { SceneNode } from '../scene/node.js';
import { fillNonzero } from '../scene/plots/fill.js';
import { CAPS, JOINS, Pen, type Cap, type Join } from '../scene/plots/pen.js';
import { Polyline } from '../scene/plots/polyline.js';
import { steadyParts } from '../scene/plots/precision.js';
import { Shape } from '../scene/shape.js';
import { parseColor, type Color } from '../values/color.js';
import { parsePath, type Subpath } from '../values/path.js';
import { keyword, parseText } from '../values/scalars.js';
import { attribute } from './base/attribute.js';
import type { GlContainer } from './base/container.js';
import type { VectorInput } from './base/node.js';
import { GlShape } from './base/shape.js';
import { addLowParts, isFar } from './mesh/far-data.js';
import { VertexStore } from './mesh/vertex-store.js';
import { makeStroke, parseDash, parseWidth } from './plots/stroking.js';

const isNone = (value: unknown): boolean => typeof value === 'string' && /^\s*none\s*$/i.test(value);

/**
 * SVG path data in scene units, y up, filled by the nonzero rule with `color` unless that is `none`.
 *
 * @tag gl-path
 */
export class GlPath extends GlShape {
  /** SVG path data. */
  @attribute(parseText, '') d!: string;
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
  #outline: { node: SceneNode; pen: Pen; polyline: Polyline } | undefined;
  /** All that follows from one value of `d`, each made when first needed. */
  #made: { d?: string; subpaths?: Subpath[]; fill?: Geometry; stroke?: Geometry; error?: Error } = {};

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
    if (node) node.shape!.opacity = super.opacity;
    node?.repaint();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    // Its node would keep the last scene alive.
    if (!this.scene) this.#dropOutline();
  }

  protected override build(): void {
    const { d, stroke, strokeWidth } = this;
    const shape = this.drawing;
    const made = d === this.#made.d ? this.#made : (this.#made = { d });
    super.build();
    try {
      if (!made.error) {
        made.subpaths ??= parsePath(d);
        if (this.#filled) made.fill ??= makeFill(made.subpaths);
      }
    } catch (error) {
      made.error = error as Error;
    }
    this.report('d', this.#filled || !made.subpaths ? made.error : undefined);
    shape.geometry = (this.#filled && made.fill) || null;
    shape.parts = steadyParts(made.fill) ?? [];
    if (!stroke || !made.subpaths) return this.#dropOutline();
    // Under a 3D camera, keeps the fill behind all the width of the outline.
    shape.polygonOffset ??= [strokeWidth, 1];
    this.#buildOutline(made.subpaths, stroke);
  }

  #buildOutline(subpaths: Subpath[], color: Color): void {
    if (!this.#outline) {
      const pen = new Pen();
      const { node, polyline } = (this.#outline = {
        node: new SceneNode(this),
        pen,
        polyline: new Polyline(pen),
      });
      makeStroke((node.shape = new Shape()));
      node.shape.parts = [...pen.parts, polyline.part];
      node.insert(this.node);
    }
    const { node, pen, polyline } = this.#outline;
    const { strokeWidth: width, join, cap, dash = [], opacity, blend, depthTest, depthWrite } = this;
    // As in SVG, a move on its own draws nothing.
    const geometry = (this.#made.stroke ??= polyline.set(
      subpaths.filter(({ points }) => points.length > 2),
      2,
    ));
    Object.assign(pen, { width, join, cap, dash });
    Object.assign(node.shape!, { geometry, color, opacity, blend, depthTest, depthWrite });
    node.style = this.node.style;
    node.restructure();
  }

  #dropOutline(): void {
    this.#outline?.node.remove();
    this.#outline = this.#made.stroke = undefined;
  }
}

function makeFill(subpaths: Subpath[]): Geometry {
  const corners = { values: fillNonzero(subpaths.map(({ points }) => points)) };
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
  if (isFar(geometry)) addLowParts(geometry, corners, store);
  return geometry;
}
