import { GlMesh, type MeshDefaults } from './gl-mesh.js';

const DEFAULTS: MeshDefaults = {
  vertices: { values: [0, 0.5, -0.5, -0.5, 0.5, -0.5], group: 2 },
  usualCount: 3,
};

/**
 * A mesh whose vertices default to `0 0.5, -0.5 -0.5, 0.5 -0.5`.
 *
 * @tag gl-triangle
 */
export class GlTriangle extends GlMesh {
  protected override get defaults(): MeshDefaults {
    return DEFAULTS;
  }
}
