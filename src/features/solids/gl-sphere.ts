import { sphere } from './geometries.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseLength, parseRoundSegments } from './solid.js';

/**
 * A sphere with its poles on y. A texture wraps it as a world map does.
 *
 * @tag gl-sphere
 */
export class GlSphere extends GlSolid {
  /** From the centre to the surface. */
  @attribute(parseLength, 0.5) radius!: number;
  /** How many sides the equator has. There are half as many from pole to pole. */
  @attribute(parseRoundSegments, 32) segments!: number;

  protected override get defaults(): MeshDefaults {
    return this.generate(sphere, this.radius, this.segments);
  }
}
