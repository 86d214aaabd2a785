import { boundsOf } from '../../core/scene/geometry.js';
import type { DrawContext, ShaderChunk } from '../../core/scene/shader-chunk.js';
import { sharesWithin, type PassPortal, type Setting, type Size } from '../projection/portal.js';

/** The shares of the quad's width and height that the picture takes when it is contained in it. */
function containedShares({ node, pass, view, width, height }: Setting, picture?: Size): number[] {
  const { min, max } = boundsOf(node.shape!.geometry!);
  // Seen flat, what counts is the quad's shape in pixels; in space, it is its shape there.
  const units = pass.camera?.depth ? [1, 1, 1] : [view.projection[0] * width, view.projection[5] * height, 0];
  const side = (axis: number): number =>
    (max[axis] - min[axis]) * Math.hypot(...units.map((unit, row) => unit * node.world[4 * axis + row]));
  return sharesWithin({ width: side(0), height: side(1) }, picture);
}

const uniforms = { gle_shares: (draw: DrawContext) => containedShares(draw, draw.textureOf()?.source) };
const fitting = (deform: string): ShaderChunk[] => [
  { vertexHeader: 'uniform vec2 gle_shares;', deform, uniforms },
];

export const FITS = {
  fill: [],
  cover: fitting('uv = (uv - .5) * gle_shares.yx + .5;'),
  contain: fitting('position.xy *= gle_shares;'),
};

/** The same again for the pointer and labels, which have no vertex shader to ask. */
export const PORTALS: Record<keyof typeof FITS, PassPortal> = {
  fill: {},
  cover: { fit: (setting, picture) => ({ uv: containedShares(setting, picture).reverse() }) },
  contain: { fit: (setting, picture) => ({ position: containedShares(setting, picture) }) },
};
