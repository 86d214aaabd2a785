import { box } from './geometries.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseFlatSegments, parseLength } from './solid.js';

/**
 * A box. Each face shows the whole texture.
 *
 * @tag gl-box
 */
export class GlBox extends GlSolid {
  /** Along x. */
  @attribute(parseLength, 1) width!: number;
  /** Along y. */
  @attribute(parseLength, 1) height!: number;
  /** Along z. */
  @attribute(parseLength, 1) depth!: number;
  /** How many cells there are along each edge. */
  @attribute(parseFlatSegments, 1) segments!: number;

  protected override get defaults(): MeshDefaults {
    return this.generate(box, this.width, this.height, this.depth, this.segments);
  }
}
