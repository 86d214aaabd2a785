// Lighting by arithmetic, as appendix B of the glTF 2.0 specification gives it.
import { makePicture, pixelAt } from '../../support/index.js';

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const unit = (a) => a.map((part) => part / Math.hypot(...a));
export const minus = (a, b) => a.map((part, i) => part - b[i]);
export const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
export const toByte = (part) =>
  255 * (part < 0.0031308 ? 12.92 * part : 1.055 * Math.min(part, 1) ** (1 / 2.4) - 0.055);

/** The linear colour that leaves a surface towards `v`, under a light of intensity 1 from `l`. */
export function reflected({ color, roughness = 0.5, metalness = 0 }, n, l, v = [0, 0, 1]) {
  const h = unit(l.map((part, i) => part + v[i]));
  const [nl, nv, nh] = [dot(n, l), dot(n, v), dot(n, h)];
  if (nl <= 0) return [0, 0, 0];
  const a2 = roughness ** 4;
  const distribution = a2 / (Math.PI * (nh * nh * (a2 - 1) + 1) ** 2);
  const visibility =
    0.5 / (nl * Math.sqrt(a2 + (1 - a2) * nv * nv) + nv * Math.sqrt(a2 + (1 - a2) * nl * nl));
  const fresnel = (f0) => f0 + (1 - f0) * (1 - dot(v, h)) ** 5;
  return color.map(linear).map((base) => {
    const specular = distribution * visibility;
    const dielectric = ((1 - fresnel(0.04)) * base) / Math.PI + fresnel(0.04) * specular;
    return Math.PI * nl * ((1 - metalness) * dielectric + metalness * fresnel(base) * specular);
  });
}

/** Sees two units across. */
export const CAMERA = '<gl-camera orthographic size="2"></gl-camera>';

/** The picture of that camera, given the linear colour at each place or nothing. */
export const pictureOf = (lightAt) =>
  makePicture(64, 64, (x, y) => lightAt((x - 31.5) / 32, (31.5 - y) / 32)?.map(toByte) ?? [0, 0, 0, 0]);

/** The picture of a sphere that fills that camera's view, given the linear colour for each normal. */
export const ballOf = (lightAt) =>
  pictureOf((x, y) => (x * x + y * y < 1 ? lightAt([x, y, Math.sqrt(1 - x * x - y * y)]) : undefined));

/** A picture of that sphere without its rim, where a pixel covers too many normals for one to describe it. */
export const withoutRim = (picture) =>
  makePicture(64, 64, (x, y) =>
    Math.hypot(x - 31.5, y - 31.5) < 28 ? pixelAt(picture, x, y) : [0, 0, 0, 0],
  );
