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

export { Matrix4 } from './values/matrix4.js';

// For making a tag of one's own.
export { attribute } from './elements/base/attribute.js';
export { GlNode } from './elements/base/node.js';
export { GlShape } from './elements/base/shape.js';

export type { GlErrorDetail } from './elements/base/problems.js';
export type { MeshDefaults } from './elements/mesh.js';
export type { GlFrameDetail } from './elements/scene/frame-runner.js';
export type { SceneStats } from './elements/scene/screen.js';
export type { PickOptions, PickResult } from './elements/scene/pointing.js';
export type { GlPointerEvent } from './elements/pointer/relay.js';
export type { GlProgressDetail } from './loaders/model/files.js';
