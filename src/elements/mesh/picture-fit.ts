import { boundsOf } from '../../scene/geometry.js';
import type { Draw, ShaderPart } from '../../scene/shader-part.js';

/** The shares of the quad's width and height that the picture takes when it is contained in it. */
function containedShares(draw: Draw): [number, number] {
  const { node, layer, view, width, height } = draw;
  const picture = draw.textureOf()?.picture;
  if (!picture) return [1, 1];
  const { min, max } = boundsOf(node.shape!.geometry!);
  // Seen flat, what counts is the quad's shape in pixels; in space, it is its shape there.
  const units = layer.camera?.depth
    ? [1, 1, 1]
    : [view.projection[0] * width, view.projection[5] * height, 0];
  const side = (axis: number): number =>
    (max[axis] - min[axis]) * Math.hypot(...units.map((unit, row) => unit * node.world[4 * axis + row]));
  const excess = (side(0) / side(1)) * (picture.height / picture.width);
  return [Math.min(1, 1 / excess), Math.min(1, excess)];
}

const fitting = (deform: string): ShaderPart[] => [
  { vertexHeader: 'uniform vec2 gle_shares;', deform, uniforms: { gle_shares: containedShares } },
];

export const FITS = {
  fill: [],
  cover: fitting('uv = (uv - .5) * gle_shares.yx + .5;'),
  contain: fitting('position.xy *= gle_shares;'),
};
