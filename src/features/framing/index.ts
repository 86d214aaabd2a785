import { isContainer } from '../../core/dom/flat-tree.js';
import { followElement } from '../../core/dom/follow-element.js';
import { describe } from '../../core/dom/problems.js';
import type { Task } from '../../core/dom/task.js';
import { UnresolvedError } from '../../core/dom/unresolved.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { GlCamera } from '../camera/gl-camera.js';
import { cameraFraming, type CameraFraming } from '../camera/hooks.js';
import { Framing } from './framing.js';

/** Kept with the element, so that the visitor's view survives a time outside the page. */
const framings = new WeakMap<GlCamera, Framing>();

function frame(element: GlCamera, task: Task<CameraFraming>, root?: SceneNode): void {
  const framing = framings.get(element) ?? new Framing(element);
  framings.set(element, framing);
  if (root !== framing.root || !element.framing) framing.restart();
  framing.root = root;
  task.publish(framing);
}

cameraFraming.provide((element, task) => {
  const { autoFrame } = element;
  if (typeof autoFrame === 'boolean') return frame(element, task);
  followElement(task, autoFrame, (target, branch) => {
    if (!isContainer(target) || target.scene !== element.scene)
      throw new UnresolvedError(`${describe(target)} is not a shape or group in this scene`);
    frame(element, branch, target.sceneNode);
  });
});
