import type { GlScene } from '../../core/dom/gl-scene.js';
import type { Task } from '../../core/dom/task.js';
import { flushElements } from '../../core/dom/updates.js';
import type { CameraPose } from '../camera/camera.js';
import { POSE_PARSERS, type GlCamera } from '../camera/gl-camera.js';
import type { CameraTransition, FlyToOptions } from '../camera/hooks.js';
import { interpolate, isSameView, lerp, snapshot, type Snapshot } from './interpolate.js';
import { parseTiming, type Timing } from './timing.js';

interface Flight extends Timing {
  from: Snapshot;
  to: Snapshot;
  /** The wall time of its first frame. */
  start?: number;
  settle?: (arrived: boolean) => void;
}

/** A view is eased only where someone has seen the old one, and wants motion. */
const showsMotion = ({ graph, loop, reducesMotion }: GlScene): boolean =>
  graph.clock.started && loop.wanted && !reducesMotion;

/** Moves a camera to each new view over time. It goes by the wall clock, so that it moves in a paused scene too. */
export class Transition implements CameraTransition {
  readonly #element: GlCamera;
  #timing: Timing | undefined;
  #flight: Flight | undefined;

  constructor(element: GlCamera) {
    this.#element = element;
  }

  get goal(): CameraPose | undefined {
    return this.#flight?.to.pose;
  }

  follow(task: Task<unknown>): void {
    this.#timing = parseTiming(this.#element.transition!);
    task.onStop(() => (this.#timing = undefined));
  }

  ease(change: () => void): void {
    const { camera, scene } = this.#element;
    const from = snapshot(camera);
    const goal = this.#flight?.to;
    // A change builds on where the camera is going, as when `position` and `target` are set in turn.
    if (goal) this.#show(goal);
    change();
    const to = snapshot(camera);
    if (goal && isSameView(goal, to)) return this.#show(from);
    this.#end(false);
    if (!this.#timing?.milliseconds || !scene || !showsMotion(scene) || isSameView(from, to)) return;
    this.#flight = { ...this.#timing, from, to };
    this.#show(from);
    this.#element.follow('flight', this.#flight, (task) => this.#run(scene, task));
  }

  async flyTo({ transition, ...view }: FlyToOptions): Promise<boolean> {
    const element = this.#element;
    const pose: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(view)) {
      if (!Object.hasOwn(POSE_PARSERS, name))
        throw new TypeError(`flyTo takes position, target, size, bounds and transition, not ${name}`);
      if (value !== undefined) pose[name] = POSE_PARSERS[name as keyof CameraPose](value);
    }
    flushElements();
    const usual = this.#timing;
    this.#timing = transition === undefined && usual ? usual : parseTiming(`${transition ?? ''}`);
    element.framing?.hold();
    element.ease(() => element.camera.move(pose));
    this.#timing = usual;
    const flight = this.#flight;
    if (!flight) return (element.fire('gl-change'), true);
    const earlier = flight.settle;
    return new Promise((resolve) => (flight.settle = (arrived) => (earlier?.(arrived), resolve(arrived))));
  }

  interrupt(): void {
    if (this.#flight) this.#element.camera.fov = this.#flight.to.fov;
    this.#end(false);
  }

  #show({ pose, fov }: Pick<Snapshot, 'pose' | 'fov'>): void {
    const { camera } = this.#element;
    Object.assign(camera, { pose: {}, fov });
    camera.move(pose);
  }

  #end(arrived: boolean): void {
    const flight = this.#flight;
    this.#flight = undefined;
    this.#element.follow('flight', undefined, () => {});
    flight?.settle?.(arrived);
  }

  #arrive(): void {
    this.#show(this.#flight!.to);
    this.#end(true);
    this.#element.fire('gl-change');
  }

  #run({ graph, loop }: GlScene, task: Task<unknown>): void {
    graph.tickers.add(this.#tick);
    // No frames come to a scene that is out of sight or out of the page, and a promise must not wait for them.
    task.listen(loop, 'activity', () => loop.wanted || this.#arrive());
    task.onStop(() => {
      graph.tickers.delete(this.#tick);
      if (this.#flight) this.#arrive();
    });
  }

  readonly #tick = (): boolean => {
    const flight = this.#flight!;
    const { from, to, milliseconds, easing } = flight;
    const now = performance.now();
    const elapsed = (now - (flight.start ??= now)) / milliseconds;
    if (elapsed >= 1) this.#arrive();
    else {
      const share = easing(elapsed);
      this.#show({
        pose: interpolate(this.#element.camera, from, to, share),
        fov: lerp(from.fov, to.fov, share),
      });
    }
    return !!this.#flight;
  };
}
