import type { GlScene } from '../../core/dom/gl-scene.js';
import { scissorChange } from '../../core/gl/scissor.js';
import type { PassRenderer } from '../../core/render/pass-renderer.js';
import type { Matrix } from '../../core/scene/matrix.js';
import { SceneNode } from '../../core/scene/node.js';
import type { Rectangle, RenderPass } from '../../core/scene/render-pass.js';
import type { PassMaterialHook } from '../../core/scene/shape.js';
import { Camera } from '../camera/camera.js';
import { cssSizeOf } from '../capture/draw-at.js';
import type { Plot } from '../data/plot.js';
import { attachScales } from '../scales/attach.js';
import { unscaled } from '../scales/extent.js';
import type { PassScales } from '../scales/pass-scales.js';

import { drawFlatAxis, marginsFor } from './flat-axes.js';
import type { GlAxis } from './gl-axis.js';
import type { GlLegend } from './gl-legend.js';
import type { GlGuide } from './guide.js';
import { settle, showMarks, type Mark } from './marks.js';
import type { Rule } from './rules.js';
import type { Measure } from './ticks.js';

/** What axes are laid out from. Lengths are in CSS pixels. */
export interface ChartState {
  readonly scales: PassScales;
  readonly axes: GlAxis[];
  readonly size: readonly number[];
  /** The height of the legends. */
  readonly top: number;
  /** From scaled space to clip space, and the camera's place in scaled space. */
  readonly matrix: Matrix;
  readonly eye: readonly number[];
  /** What an axis shows of x, y or z, between two values. */
  measure(axis: GlAxis, index: number, range: number[]): Measure;
}

export interface AxisDrawing {
  rules: Rule[];
  ticks: Mark[];
  label?: Mark;
}

/** A shape that is drawn from a table or has a colour scale. */
export interface Plotting {
  node: SceneNode;
  plot: Plot;
}

/** The most of the picture's width or height that the axes and legends may take. */
const MAX_MARGINS = 0.8;

const CLIP = scissorChange(({ pass }) => {
  const [left, bottom, right, top] = pass.scales!.area;
  return [left, bottom, right - left, top - bottom];
});

const clipToPlot: PassMaterialHook = (draft, { shape }) => {
  if (!shape!.fullscreen && !unscaled.has(shape!)) draft.stateChanges = [...draft.stateChanges, CLIP];
};

function faultOf({ side, guide }: GlAxis, { depth }: Camera): Error | undefined {
  if (depth && guide.dimensions === 2) return new Error(`${side} needs a 2D camera; in 3D, use x, y or z`);
  return !depth && side === 'z' ? new Error('z needs a 3D camera') : undefined;
}

const charts = new WeakMap<GlScene, Chart>();

/** A scene's axes and legends. It lays them out as the scene is drawn, so text and picture never disagree. */
export class Chart implements ChartState {
  scales!: PassScales;
  axes: GlAxis[] = [];
  size: readonly number[] = [];
  top = 0;
  readonly #scene: GlScene;
  /** Serves a scene that has no camera. */
  readonly #standIn: Camera;
  #legends: GlLegend[] = [];
  #plots: Plotting[] = [];
  /** The size and bounds that the plot's area was last worked out for. */
  #laidOut = '';

  private constructor(scene: GlScene) {
    this.#scene = scene;
    this.#standIn = Object.assign(new Camera(new SceneNode(scene)), { depth: false });
    this.#standIn.move({});
  }

  static of(scene: GlScene): Chart {
    return charts.get(scene) ?? charts.set(scene, new Chart(scene)).get(scene)!;
  }

  get matrix(): Matrix {
    return this.#scene.graph.screen.view.viewProjection;
  }

  get eye(): readonly number[] {
    return this.#scene.graph.screen.view.position;
  }

  measure(axis: GlAxis, index: number, [low, high]: number[]): Measure {
    const name = (['x', 'y', 'z'] as const)[index];
    const column = this.#plots.map(({ plot }) => plot.columns[name]).find(Boolean);
    return axis.measure(low, high, column, this.scales.axes[index].type);
  }

  /** Each guide calls this whenever the tree has changed, and the first call serves all. */
  attach(pass: RenderPass, guide: GlGuide): void {
    const inPass = pass !== this.#scene.graph.screen;
    guide.report('place', inPass ? new Error('belongs in a scene, and not in a pass') : undefined);
    if (inPass || pass.steps.has(this.#draw)) return;
    const scales = (this.scales = attachScales(pass, this.#standIn)!);
    const guides = pass.components.map(({ owner }) => owner as Partial<GlAxis & GlLegend>);
    this.#legends = guides.filter((each) => each.show) as GlLegend[];
    this.axes = (guides.filter((each) => each.rules) as GlAxis[]).filter((axis) => {
      const fault = faultOf(axis, scales.camera);
      axis.report('side and camera', fault);
      if (fault) this.#show(axis, [], [], [1, 1]);
      return !fault;
    });
    this.#plots = pass.shapes.flatMap((node) => {
      const { plot } = node.owner as { plot?: Plot };
      return plot ? { node, plot } : [];
    });
    this.#laidOut = '';
    pass.dirty ||= this.#plots.length > 0;
    pass.steps.add(this.#draw);
    if (!scales.camera.depth) {
      scales.layOut = (bounds) => this.#layOut(bounds);
      pass.materialHooks.set('chart', clipToPlot);
    }
    // Grids go under the data, but over any background.
    const { rows, shapes } = pass;
    const grids = this.axes.map(({ sceneNode: node }) => node.row);
    const first = shapes.findIndex(({ shape }) => !shape!.fullscreen);
    pass.rows = rows.filter((row) => !grids.includes(row));
    pass.rows.splice(first, 0, ...grids);
  }

  /** Also brings the legends up to date, since their height is part of it. */
  #measure(): void {
    this.size = cssSizeOf(this.#scene);
    this.top = this.#legends.reduce((top, legend) => top + legend.show(this.#plots, top, this.size[0]), 0);
  }

  #layOut(bounds: Rectangle): Rectangle {
    this.#measure();
    const { size, scales, top } = this;
    if (this.#laidOut === (this.#laidOut = [size, top, bounds[1], bounds[3]].join())) return scales.area;
    const margins = marginsFor(this, bounds).map((margin, side) => Math.ceil(margin) / size[side % 2]);
    return margins.map((margin, side) => {
      const share = margin / Math.max(1, (margin + margins[side ^ 2]) / MAX_MARGINS);
      return side < 2 ? share : 1 - share;
    }) as Rectangle;
  }

  readonly #draw = ({ width, height }: PassRenderer): void => {
    const { depth } = this.scales.camera;
    if (depth) this.#measure();
    const taken: Mark[] = [];
    for (const axis of this.axes) {
      const draw = depth ? axis.drawIn3d : drawFlatAxis;
      if (!draw) continue;
      const { rules, ticks, label } = draw(this, axis);
      this.#show(axis, settle(label ? [label, ...ticks] : ticks, this.size, taken), rules, [width, height]);
    }
  };

  #show(axis: GlAxis, marks: Mark[], rules: Rule[], pixels: number[]): void {
    showMarks(axis.content, marks);
    axis.rules.set(rules, this.size, pixels);
  }
}
