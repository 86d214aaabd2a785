import type { Task } from '../../core/dom/task.js';
import { Hook } from '../../core/hook.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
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
