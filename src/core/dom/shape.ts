import { BLENDS, Shape, type Blend, type Cull, type StateDescriptor } from '../scene/shape.js';
import { parseColor, type Color } from '../values/color.js';
import { parseNumbers } from '../values/numbers.js';
import { keyword, numberIn, parseBoolean, parseNumber } from '../values/scalars.js';
import { attribute, observeAttributes } from './attribute.js';
import { GlNode, type VectorInput } from './node.js';
import { followTexture, parseTextureInput, textureOf, type TextureInput } from './texture-input.js';

// Clamped as in CSS, so that an animation may overshoot.
const parseFraction = (value: unknown): number => Math.min(1, Math.max(0, parseNumber(value)));
const parseAmount = (value: unknown): number => Math.max(0, parseNumber(value));

function isInRange(parts: number[]): boolean {
  for (let i = 0; i < parts.length; i++) if (parts[i] < 0 || parts[i] > 1) return false;
  return true;
}

/** An element that draws. A subclass gives `drawing` its geometry in `build`. */
export class GlShape extends GlNode {
  /** How the colour meets what is behind it. `normal` by default; `none` under your fragment shader in a pass. */
  @attribute(keyword(...BLENDS)) blend: Blend | undefined;
  /** Which faces are left out. */
  @attribute(keyword('none', 'back', 'front'), 'none') cull!: Cull;
  /** Whether nearer shapes hide it. On by default under a 3D camera. */
  @attribute(parseBoolean) depthTest: boolean | undefined;
  /** Whether it hides shapes that are further away. By default it does if it tests depth and is opaque. */
  @attribute(parseBoolean) depthWrite: boolean | undefined;
  /** The factor and units by which its depth is shifted. */
  @attribute((value) => parseNumbers(value, 1, 2)) polygonOffset: number[] | undefined;
  /** When lit: from 0, polished, to 1, matt. 0.5 by default. */
  @attribute(parseFraction) roughness: number | undefined;
  /** When lit: 1 for a metal, and 0, the default, for anything else. */
  @attribute(parseFraction) metalness: number | undefined;
  /** When lit: a colour that it gives off itself. */
  @attribute(parseColor) emissive: Color | undefined;
  /** When lit: what `emissive` is multiplied by, 1 by default. */
  @attribute(parseAmount) emissiveIntensity: number | undefined;
  /** When lit: how much of the light passes through it, from 0, the default, to 1 for glass. */
  @attribute(parseFraction) transmission: number | undefined;
  /** With `transmission`: how far light travels inside it, in its own units. At 0, the default, light is not bent. */
  @attribute(parseAmount) thickness: number | undefined;
  /** When lit: its index of refraction, 1.5 by default. */
  @attribute(numberIn(1, Infinity)) ior: number | undefined;
  /** With `thickness`: how far colours are split, as 20 divided by the Abbe number. 0 by default. */
  @attribute(parseAmount) dispersion: number | undefined;
  /** When lit: the strength of a layer of varnish, from 0, the default, to 1. */
  @attribute(parseFraction) clearcoat: number | undefined;
  /** The roughness of that layer, 0 by default. */
  @attribute(parseFraction) clearcoatRoughness: number | undefined;
  /** When lit: the strength of the soft shine of cloth, from 0, the default, to 1. */
  @attribute(parseFraction) sheen: number | undefined;
  /** The colour of that shine, white by default. */
  @attribute(parseColor) sheenColor: Color | undefined;
  /** When lit: the strength of the colours of a thin film, as on a bubble, from 0, the default, to 1. */
  @attribute(parseFraction) iridescence: number | undefined;
  /** When lit: how far reflections are stretched along u, as on brushed metal, from 0, the default, to 1. */
  @attribute(parseFraction) anisotropy: number | undefined;
  /** When lit: a picture of tangent-space normals, with green up: `#id` or a URL. */
  @attribute(parseTextureInput) normalMap: TextureInput | undefined;
  /** Shows its colour as it is, and neither casts nor receives shadows. */
  @attribute(parseBoolean, false) unlit!: boolean;

  protected readonly drawing: Shape = (this.sceneNode.shape = new Shape());

  /**
   * A CSS colour, or three or four numbers from 0 to 1. Mid-grey by default; white under a texture or vertex
   * colours, which it tints.
   * @attr color
   */
  get color(): Color {
    return this.sceneNode.color;
  }

  set color(value: VectorInput) {
    const plain = this.isPlain(value, 3, 4) && isInRange(value);
    this.sceneNode.setColor(plain ? value : (this.read('color', value, parseColor) ?? null));
  }

  /**
   * From 0 to 1.
   * @attr opacity
   */
  get opacity(): number {
    return this.sceneNode.opacity;
  }

  set opacity(value: number | string | null | undefined) {
    this.sceneNode.opacity = this.read('opacity', value, parseFraction) ?? 1;
  }

  protected override build(): void {
    const { drawing, parsed } = this;
    // Most shapes set none of these, and share the empty descriptors.
    if (parsed) {
      const { blend, cull, depthTest, depthWrite, polygonOffset } = parsed as StateDescriptor;
      const source = followTexture(this, 'normal-map', this.normalMap);
      drawing.state = { blend, cull, depthTest, depthWrite, polygonOffset };
      drawing.surface = { ...parsed, normalMap: source ? textureOf(source) : undefined };
    }
    super.build();
  }
}

observeAttributes(GlShape, 'color', 'opacity');
