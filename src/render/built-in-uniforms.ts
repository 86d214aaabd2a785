import type { SceneNode } from '../scene/node.js';
import type { Draw, GlslType, Provider } from '../scene/shader-part.js';
import { colorOf } from '../scene/shape.js';
import { modelMatrix } from './matrices.js';
import { byAnyName } from './roles.js';

const HOVER_MILLISECONDS = 250;

const hovers = new WeakMap<SceneNode, { from: number; to: number; since: number }>();

/** Eases by the wall clock, so that a paused scene answers the pointer too. */
function hover(draw: Draw): number {
  const { node, stage } = draw;
  draw.follow(stage.pointer.hover);
  const to = +stage.pointer.isOver(node);
  const now = performance.now();
  const ease = hovers.get(node) ?? { from: 0, to: 0, since: -Infinity };
  const progress = Math.min(1, (now - ease.since) / HOVER_MILLISECONDS);
  const value = ease.from + (ease.to - ease.from) * progress * (2 - progress);
  if (to !== ease.to) hovers.set(node, { from: value, to, since: now });
  if (to !== ease.to || progress < 1) draw.again();
  return value;
}

/** Year, month from 0, day from 1, and seconds since midnight. */
export function date(draw: Draw): number[] {
  draw.follow(draw.stage.clock);
  const now = new Date();
  const seconds =
    now.getHours() * 3600 + now.getMinutes() * 60 + now.getSeconds() + now.getMilliseconds() / 1000;
  return [now.getFullYear(), now.getMonth(), now.getDate(), seconds];
}

/** The types at which a name is ours rather than the author's own, and its value. */
type BuiltIn = [types: RegExp, provide: Provider];

const NUMBER = /^(float|u?int)$/;
const FLOAT = /^float$/;
const SIZE = /^i?vec[23]$/;

const builtIn = byAnyName<BuiltIn>({
  time: [FLOAT, (draw) => draw.follow(draw.stage.clock).time],
  delta: [FLOAT, (draw) => draw.follow(draw.stage.clock).delta],
  frame: [NUMBER, (draw) => draw.frame],
  date: [/^vec4$/, date],
  resolution: [SIZE, ({ width, height }) => [width, height, 1]],
  width: [NUMBER, ({ width }) => width],
  height: [NUMBER, ({ height }) => height],
  pixelRatio: [FLOAT, ({ stage }) => stage.pixelRatio],
  color: [/^vec[34]$/, ({ node }) => colorOf(node)],
  cameraPosition: [/^vec[34]$/, ({ view }) => [...view.position, 1]],
  hover: [FLOAT, hover],
  mouse: [
    /^vec[234]$/,
    (draw) => {
      const { place: [x, y] = [0, 0], pressed } = draw.follow(draw.stage.pointer);
      return [x * draw.width, y * draw.height, +pressed];
    },
  ],
});

/** Whether a name may stand for a built-in value that differs from shape to shape. Matrices aside. */
export const dependsOnShape = byAnyName({ 'color hover': true });

const unitMouse: Provider = (draw) => draw.follow(draw.stage.pointer).place ?? [0.5, 0.5];

export function builtInProvider(
  name: string,
  type: GlslType,
  samplers: readonly string[],
): Provider | undefined {
  if (type.length > 1) return undefined;
  const entry = builtIn(name);
  if (entry?.[0].test(type.name)) return name === 'mouse' ? unitMouse : entry[1];
  const bare = (text: string): string => text.toLowerCase().replaceAll('_', '');
  const sampler = samplers.find((candidate) => bare(candidate) + 'resolution' === bare(name));
  if (!sampler || !SIZE.test(type.name)) return undefined;
  return (draw) => {
    const picture = draw.textureOf(sampler)?.picture;
    if (picture && !picture.layer) draw.follow(picture);
    return picture && [picture.width, picture.height, 1];
  };
}

const paint = [0.5, 0.5, 0.5, 0.5];

/** What the built-in stages declare, less `gle_clip`. */
export const OWN_UNIFORMS: Record<string, Provider> = {
  gle_model: modelMatrix,
  gle_row: ({ node }) => node.row,
  gle_poses: ({ stage }) => stage.poses.table.texture,
  gle_colors: ({ stage }) => stage.paints.colors.texture,
};

/** Under an author's fragment shader, opacity is applied after that shader instead. */
export const paintProvider =
  (withOpacity: boolean, alphaOnly: boolean): Provider =>
  ({ node }) => {
    const color = colorOf(node);
    for (let i = 0; i < 4; i++) paint[i] = alphaOnly && i < 3 ? 1 : color[i];
    if (withOpacity) paint[3] *= node.shape!.opacity;
    return paint;
  };
