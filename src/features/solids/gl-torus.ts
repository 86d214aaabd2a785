import { torus } from './geometries.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseLength, parseRoundSegments } from './solid.js';

/**
 * A ring round z.
 *
 * @tag gl-torus
 */
export class GlTorus extends GlSolid {
  /** From the centre to the middle of the tube. */
  @attribute(parseLength, 0.375) radius!: number;
  /** The tube's own radius. */
  @attribute(parseLength, 0.125) tube!: number;
  /** How many sides the ring has. The tube has half as many. */
  @attribute(parseRoundSegments, 32) segments!: number;

  protected override readonly convex: boolean = false;

  protected override get defaults(): MeshDefaults {
    return this.generate(torus, this.radius, this.tube, this.segments);
  }
}
