import { cylinder } from './geometries.js';
import { parseBoolean } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseLength, parseRoundSegments } from './solid.js';

/**
 * A cone that points along y.
 *
 * @tag gl-cone
 */
export class GlCone extends GlSolid {
  /** Of the base. */
  @attribute(parseLength, 0.5) radius!: number;
  /** Along y. */
  @attribute(parseLength, 1) height!: number;
  /** How many sides it has. */
  @attribute(parseRoundSegments, 32) segments!: number;
  /** Leaves out the base. */
  @attribute(parseBoolean, false) open!: boolean;

  protected override get defaults(): MeshDefaults {
    return this.generate(cylinder, this.radius, 0, this.height, this.segments, +this.open);
  }
}
