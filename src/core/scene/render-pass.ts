import { mat4 } from 'gl-matrix';
import type { DrawCall } from '../render/draw-call.js';
import type { PassRenderer } from '../render/pass-renderer.js';
import type { IndexAllocator } from './index-allocator.js';
import { newMatrix } from './matrix.js';
import type { SceneNode } from './node.js';
import type { PassMaterialHook } from './shape.js';
import { TextureSource } from './texture-source.js';
import type { Owner, Rgba, Vec3 } from './types.js';

export type Fit = 'stretch' | 'contain' | 'cover';
/** Left, bottom, right and top. */
export type Rectangle = [number, number, number, number];
export type PassType = 'unsigned-byte' | 'half-float' | 'float';

/** The way from world space to clip space. */
export class View {
  readonly view = newMatrix();
  readonly projection = newMatrix();
  readonly viewProjection = newMatrix();
  /** Whether world space is clip space. */
  identity = false;
  position: Vec3 = [0, 0, 0];
  /** What the camera looks at. */
  focus: Vec3 = [0, 0, 0];
  /**
   * A point near what is seen. Batches store positions relative to it, to spare the precision of 32-bit
   * floats, so a new array here rewrites them all.
   */
  origin: Readonly<Vec3> | null = null;
}

export interface PassCamera {
  /** Whether depth is tested, rather than shapes painted in document order. */
  readonly depth: boolean;
  /** Writes all of the view but `viewProjection`, for a target of this size in pixels. */
  updateView(view: View, width: number, height: number, pass: RenderPass): void;
}

/** Between data units and the space that a camera sees, along one axis. */
export interface AxisScale {
  readonly log: boolean;
  forward(value: number): number;
  invert(scaled: number): number;
}

/** What lies between world space, which is in data units, and a view's matrices. */
export interface Scales {
  readonly axes: readonly AxisScale[];
  /** The plot, without the room for its axes: left, bottom, right and top, as shares of the target. */
  readonly area: Readonly<Rectangle>;
  forward(point: Readonly<Vec3>): Vec3;
  invert(point: Readonly<Vec3>): Vec3;
  /** From the plot's bounds in data units to the scaled bounds of the whole target, and back. */
  toView(bounds: Rectangle): Rectangle;
  fromView(scaled: Rectangle): Rectangle;
  /** The camera's pose that shows some shapes, in a view of this width and height in CSS pixels. */
  frame(shapes: readonly SceneNode[], view: number[]): object | undefined;
}

/** Draws a pass in parts, for shapes that redraw all that comes before them. */
export interface PassFilters {
  /** Draws what they read, and returns the draw calls that are left for the pass's target. */
  drawInputs(renderer: PassRenderer, dirty: boolean): readonly DrawCall[];
  /** The draw calls of all other shapes. */
  leaveOut(drawCalls: readonly DrawCall[]): readonly DrawCall[];
}

/** Shapes that draw into one target: the screen, or a pass's texture. */
export class RenderPass {
  clearColor: Readonly<Rgba> = [0, 0, 0, 0];
  fit: Fit = 'stretch';
  /** A pass's; by default the drawing buffer's. */
  width: number | undefined;
  height: number | undefined;
  type: PassType | undefined;
  /** A pass's; by default the scene's, unless it stores 32-bit floats. */
  antialias: boolean | undefined;
  /** Whether shaders and textures reach into it, as they do into a `<gl-shader>`'s own buffers. */
  inherits = false;
  readonly source = new TextureSource();

  readonly view = new View();
  dirty = true;

  // Set by the renderer.
  /** Whether its shapes need more than 8 bits a channel. */
  halfFloat = false;
  /** The clock's frame that its shaders know as frame 0, which is where the feedback that it shows began. */
  firstFrame = 0;

  // Listed afresh whenever the tree changes.
  /** The place in the order of drawing, or -1 while it is not shown. */
  order = -1;
  /** Of the node that starts it. */
  nodeIndex = 0;
  /** Of the shapes that it shows, in document order. */
  rows: number[] = [];
  components: SceneNode[] = [];
  camera: PassCamera | undefined;
  filters: PassFilters | undefined;
  declare scales: Scales | undefined;
  /** What components add to the material of every shape. A change to these has all the materials made again. */
  materialHooks = new Map<string, PassMaterialHook>();
  /** Work that components do before the pass's target is bound, such as drawing shadow maps. */
  steps = new Set<(renderer: PassRenderer) => void>();
  #nodesByRow: IndexAllocator['nodes'] = [];
  #shapes: SceneNode[] | undefined;

  constructor(readonly owner: Owner) {
    this.source.pass = this;
  }

  /** The nodes of `rows`, in an array that is new whenever those are listed again. */
  get shapes(): readonly SceneNode[] {
    return (this.#shapes ??= this.rows.map((row) => this.#nodesByRow[row]!));
  }

  clearLists({ nodes }: IndexAllocator): void {
    this.rows = [];
    this.components = [];
    this.camera = this.filters = this.scales = undefined;
    this.materialHooks = new Map();
    this.steps = new Set();
    this.#nodesByRow = nodes;
    this.#shapes = undefined;
  }

  updateView(width: number, height: number): View {
    const { view, camera } = this;
    view.identity = !camera && this.fit === 'stretch';
    if (camera) {
      camera.updateView(view, width, height, this);
    } else {
      mat4.identity(view.view);
      mat4.identity(view.projection);
      view.position = view.focus = [0, 0, 0];
      view.origin = null;
      if (this.fit !== 'stretch') {
        const side = (this.fit === 'contain' ? Math.min : Math.max)(width, height);
        view.projection[0] = side / width;
        view.projection[5] = side / height;
      }
    }
    mat4.multiply(view.viewProjection, view.projection, view.view);
    return view;
  }
}
