// Every tag and feature, at once. The tags are listed from the simplest on, which is the order of the reference.
import './attribute-features.js';
import './camera-features.js';
import './shader-features.js';
import './plot-features.js';
import './shape-features.js';

export * from '../core/index.js';
export * from '../features/shapes/index.js';
export * from '../features/quads/index.js';
export * from '../features/attributes/index.js';
export * from '../features/uniforms/index.js';
export * from '../features/textures/index.js';
export * from '../features/passes/index.js';
export * from '../features/camera/index.js';
export * from '../features/labels/index.js';
export * from '../features/shaders/index.js';
export * from '../features/filters/index.js';
export * from '../features/effects/index.js';
export * from '../features/animation/index.js';
export * from '../features/lines/index.js';
export * from '../features/points/index.js';
export * from '../features/data/index.js';
export * from '../features/charts/index.js';
export * from '../features/brush/index.js';
export * from '../features/heatmaps/index.js';
export * from '../features/solids/index.js';
export * from '../features/lighting/index.js';
export * from '../features/environment/index.js';
export * from '../features/ground-shadow/index.js';
export * from '../features/use/index.js';
export * from '../features/models/index.js';
export * from '../features/inspector/index.js';
export { Matrix4 } from '../core/values/matrix4.js';

// For making a tag of one's own.
export { attribute } from '../core/dom/attribute.js';
export { GlNode } from '../core/dom/node.js';
export { GlShape } from '../core/dom/shape.js';

export type { BlobOptions, RecordOptions } from '../core/dom/hooks.js';
export type { FlyToOptions } from '../features/camera/hooks.js';
export type { GlErrorDetail } from '../core/dom/problems.js';
export type { TableInput } from '../features/data/objects.js';
export type { GlSelectDetail } from '../features/brush/gl-brush.js';
export type { MeshDefaults } from '../features/shapes/gl-mesh.js';
export type { GlFrameDetail } from '../core/dom/scene/frame-runner.js';
export type { SceneStats } from '../core/dom/scene/output.js';
export type { PickOptions, PickResult } from '../core/dom/scene/projection.js';
export type { GlPointerEvent } from '../features/pointer/redispatch.js';
export type { GlProgressDetail } from '../features/models/files.js';
