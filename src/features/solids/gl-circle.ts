import { circle } from './geometries.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseLength, parseRoundSegments } from './solid.js';

/**
 * A disc that faces z.
 *
 * @tag gl-circle
 */
export class GlCircle extends GlSolid {
  /** From the centre to the rim. */
  @attribute(parseLength, 0.5) radius!: number;
  /** How many sides the rim has. */
  @attribute(parseRoundSegments, 64) segments!: number;

  protected override get defaults(): MeshDefaults {
    return this.generate(circle, this.radius, this.segments);
  }
}
