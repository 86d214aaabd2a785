import type { VectorInput } from '../../core/dom/node.js';
import type { Task } from '../../core/dom/task.js';
import { Hook } from '../../core/hook.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { CameraPose } from './camera.js';
import type { GlCamera } from './gl-camera.js';

export interface CameraControls {
  /** Stops any movement that is left from a drag. */
  stop(): void;
}

/** Lets the visitor steer a camera, until the task stops. */
export const cameraControls = new Hook<(element: GlCamera, task: Task<CameraControls>) => CameraControls>(
  'controls',
);

/** Gives a pass the scales that its camera asks for. */
export const cameraScales = new Hook<(pass: RenderPass) => void>('scales');

export interface CameraFraming {
  /** Whether the view that the visitor chose stands. */
  readonly held: boolean;
  hold(): void;
  /** Has the shapes fitted again. */
  restart(): void;
  /** Call just before the camera's pose is used. */
  readonly update: (pass: RenderPass, width: number, height: number) => void;
}

/** Follows a camera's `auto-frame`, and publishes what keeps its shapes in view. */
export const cameraFraming = new Hook<(element: GlCamera, task: Task<CameraFraming>) => void>('framing');

export interface FlyToOptions extends Partial<Record<keyof CameraPose, VectorInput>> {
  /** As the camera's `transition`, which is the default. */
  transition?: string;
}

export interface CameraTransition {
  /** Where the camera is going, while it is on its way. */
  readonly goal: CameraPose | undefined;
  /** Follows the camera's `transition` until the task stops. */
  follow(task: Task<unknown>): void;
  ease(change: () => void): void;
  flyTo(options: FlyToOptions): Promise<boolean>;
  /** Leaves the camera where it is. */
  interrupt(): void;
}

export const cameraTransitions = new Hook<(element: GlCamera) => CameraTransition>('camera-transition');
