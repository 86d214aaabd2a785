import { plane } from './geometries.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseFlatSegments, parseLength } from './solid.js';

/**
 * A rectangle that faces z.
 *
 * @tag gl-plane
 */
export class GlPlane extends GlSolid {
  /** Along x. */
  @attribute(parseLength, 1) width!: number;
  /** Along y. */
  @attribute(parseLength, 1) height!: number;
  /** How many cells there are along each edge. */
  @attribute(parseFlatSegments, 1) segments!: number;

  protected override get defaults(): MeshDefaults {
    return this.generate(plane, this.width, this.height, this.segments);
  }
}
