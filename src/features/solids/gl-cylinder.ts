import { cylinder } from './geometries.js';
import { parseBoolean } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import type { MeshDefaults } from '../shapes/gl-mesh.js';
import { GlSolid, parseLength, parseRoundSegments } from './solid.js';

/**
 * A cylinder along y.
 *
 * @tag gl-cylinder
 */
export class GlCylinder extends GlSolid {
  /** From the axis to the side. */
  @attribute(parseLength, 0.5) radius!: number;
  /** The radius at the top, if that differs. */
  @attribute(parseLength) radiusTop: number | undefined;
  /** Along y. */
  @attribute(parseLength, 1) height!: number;
  /** How many sides it has. */
  @attribute(parseRoundSegments, 32) segments!: number;
  /** Leaves out both ends. */
  @attribute(parseBoolean, false) open!: boolean;

  protected override get defaults(): MeshDefaults {
    return this.generate(
      cylinder,
      this.radius,
      this.radiusTop ?? this.radius,
      this.height,
      this.segments,
      +this.open,
    );
  }
}
