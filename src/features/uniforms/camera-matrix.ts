import { mat4 } from 'gl-matrix';
import type { GlNode } from '../../core/dom/node.js';
import { describe } from '../../core/dom/problems.js';
import type { Task } from '../../core/dom/task.js';
import type { UniformValue } from '../../core/scene/material-overrides.js';
import type { Matrix } from '../../core/scene/matrix.js';
import { View, type PassCamera } from '../../core/scene/render-pass.js';

/** Publishes the value that is a camera's projection and view, times the model matrix of whichever shape is drawn. */
export function followCamera(element: Element, task: Task<UniformValue['toClip']>): void {
  const { scene } = task.element;
  if (element.localName !== 'gl-camera') throw new Error(`${describe(element)} is not a <gl-camera>`);
  // It is followed again when it is upgraded or moved.
  if (!element.matches(':defined')) return;
  const { sceneNode: node, scene: home } = element as GlNode;
  if (home !== scene) throw new Error(`${describe(element)} is not in this scene`);

  const view = new View();
  let matrix: Matrix = [];
  let version = 0;
  let measured: string | undefined;
  // A camera that no pass looks through announces no change, so its matrix is compared in each frame.
  const signal = {
    get version(): number {
      const { renderer, width, height } = scene!.output;
      const { pass } = node;
      if (pass && measured !== (measured = [renderer?.gpu.frame, width, height].join())) {
        (node.component as unknown as PassCamera).updateView(
          view,
          pass.width ?? width,
          pass.height ?? height,
          pass,
        );
        const before = matrix;
        matrix = mat4.multiply([], view.projection, view.view) as Matrix;
        if (matrix.some((part, i) => !Object.is(part, before[i]))) version++;
      }
      return version;
    },
  };
  task.publish((draw, { name }) => {
    task.element.report(
      task.topic,
      name === 'mat4' ? undefined : new Error(`it gives a mat4, and the uniform is a ${name}`),
    );
    // Reading the version brings the matrix up to date.
    void draw.follow(signal).version;
    return mat4.multiply([], matrix, draw.node.world) as Matrix;
  });
}
