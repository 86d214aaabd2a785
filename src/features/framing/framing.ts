import type { Geometry } from '../../core/scene/geometry.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { GlCamera } from '../camera/gl-camera.js';
import type { CameraFraming } from '../camera/hooks.js';
import { fit } from './fit.js';

function isWithin(node: SceneNode | null, root: SceneNode): boolean {
  while (node && node !== root) node = node.parent;
  return !!node;
}

/** Keeps a pass's shapes in view. It fits them when they come or go or the view changes shape, not as they move. */
export class Framing implements CameraFraming {
  /** Once the visitor has chosen a view, it stands until all that was framed is gone. */
  held = false;
  /** If set, only the shapes inside it are framed. */
  root: SceneNode | undefined;
  readonly #element: GlCamera;
  #listed: readonly SceneNode[] | undefined;
  #framed = new Map<SceneNode, Geometry>();
  #aspect = 0;
  /** The view that was last announced, unless the visitor has moved it since. */
  #announced: string | undefined;

  constructor(element: GlCamera) {
    this.#element = element;
  }

  hold(): void {
    this.held = true;
    this.#announced = undefined;
  }

  restart(): void {
    this.held = false;
    this.#listed = undefined;
    this.#framed = new Map();
  }

  readonly update = (pass: RenderPass, width: number, height: number): void => {
    const aspect = width / height;
    const resized = aspect !== this.#aspect;
    if (pass.shapes === this.#listed && !resized) return;
    const changed = this.#list(pass.shapes);
    this.#aspect = aspect;
    if (this.held || !(changed || resized)) return;
    const { camera, easing } = this.#element;
    const shapes = [...this.#framed.keys()];
    const view = [width, height].map((pixels) => pixels / camera.node.graph!.pixelRatio);
    const move = (): void => {
      const pose = pass.scales?.frame(shapes, view) ?? fit(camera, shapes, view);
      if (!pose) return;
      camera.move(pose);
      this.#announce();
    };
    // A picture that is being resized keeps its shapes in view at every size.
    if (resized && !easing?.goal) move();
    else this.#element.ease(move);
  };

  /** Returns whether the shapes to frame, or their vertices, have changed. */
  #list(shapes: readonly SceneNode[]): boolean {
    const { root } = this;
    const before = this.#framed;
    const now = (this.#framed = new Map());
    let changed = false;
    let kept = false;
    for (const node of (this.#listed = shapes)) {
      const { geometry, fullscreen } = node.shape!;
      if (fullscreen || !(geometry?.measure ?? geometry?.bounds ?? geometry?.attributes.position)) continue;
      if (root && !isWithin(node, root)) continue;
      now.set(node, geometry!);
      changed ||= before.get(node) !== geometry;
      kept ||= before.has(node);
    }
    this.held &&= kept;
    return changed || now.size !== before.size;
  }

  #announce(): void {
    const { position, target, size, bounds } = this.#element.camera;
    const view = [position, target, size, bounds].join();
    // Listeners may edit the scene, which is now being drawn.
    if (view !== this.#announced) queueMicrotask(() => this.#element.fire('gl-change'));
    this.#announced = view;
  }
}
