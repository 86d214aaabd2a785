export * from './tags/gl-scene.js';
export * from './tags/gl-group.js';
export * from './tags/gl-rotator.js';
export * from './tags/gl-mesh.js';
export * from './tags/gl-triangle.js';
export * from './tags/gl-texture-quad.js';
export * from './tags/gl-attribute.js';
export * from './tags/gl-uniform.js';
export * from './tags/gl-texture.js';
export * from './tags/gl-pass.js';
export * from './tags/gl-camera.js';
export * from './tags/gl-label.js';
export * from './tags/gl-shader.js';
export * from './tags/gl-animate.js';
export * from './tags/gl-curve.js';
export * from './tags/gl-line.js';
export * from './tags/gl-path.js';
export * from './tags/gl-points.js';
export * from './tags/gl-box.js';
export * from './tags/gl-circle.js';
export * from './tags/gl-cone.js';
export * from './tags/gl-cylinder.js';
export * from './tags/gl-light.js';
export * from './tags/gl-plane.js';
export * from './tags/gl-sphere.js';
export * from './tags/gl-torus.js';
export * from './tags/gl-use.js';
export * from './tags/gl-model.js';

export { Matrix4 } from '../core/values/matrix4.js';

// For making a tag of one's own.
export { attribute } from '../core/dom/attribute.js';
export { GlNode } from '../core/dom/node.js';
export { GlShape } from '../core/dom/shape.js';

export type { GlErrorDetail } from '../core/dom/problems.js';
export type { MeshDefaults } from '../features/shapes/gl-mesh.js';
export type { GlFrameDetail } from '../core/dom/scene/frame-runner.js';
export type { SceneStats } from '../core/dom/scene/output.js';
export type { PickOptions, PickResult } from '../core/dom/scene/projection.js';
export type { GlPointerEvent } from '../features/pointer/redispatch.js';
export type { GlProgressDetail } from '../features/models/files.js';
