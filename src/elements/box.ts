import { box } from '../scene/solids.js';
import { attribute } from './base/attribute.js';
import type { MeshDefaults } from './mesh.js';
import { GlSolid, parseFlatSegments, parseLength } from './base/solid.js';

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
