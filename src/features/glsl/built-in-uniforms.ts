import type { SceneNode } from '../../core/scene/node.js';
import type { DrawContext, GlslType, UniformProvider } from '../../core/scene/shader-chunk.js';
import { byAnyName } from '../../core/render/roles.js';
import { viewProgress } from './view-progress.js';

const HOVER_MILLISECONDS = 250;

const hovers = new WeakMap<SceneNode, { from: number; to: number; since: number }>();

/** Eases by the wall clock, so that a paused scene answers the pointer too. */
function hover(draw: DrawContext): number {
  const { node, graph } = draw;
  draw.follow(graph.pointer.hover);
  const to = +graph.pointer.isOver(node);
  const now = performance.now();
  const ease = hovers.get(node) ?? { from: 0, to: 0, since: -Infinity };
  const progress = Math.min(1, (now - ease.since) / HOVER_MILLISECONDS);
  const value = ease.from + (ease.to - ease.from) * progress * (2 - progress);
  if (to !== ease.to) hovers.set(node, { from: value, to, since: now });
  if (to !== ease.to || progress < 1) draw.again();
  return value;
}

/** Year, month from 0, day from 1, and seconds since midnight. */
export function date(draw: DrawContext): number[] {
  draw.follow(draw.graph.clock);
  const now = new Date();
  const seconds =
    now.getHours() * 3600 + now.getMinutes() * 60 + now.getSeconds() + now.getMilliseconds() / 1000;
  return [now.getFullYear(), now.getMonth(), now.getDate(), seconds];
}

/** The types at which a name is ours rather than the author's own, and its value. */
type BuiltIn = [types: RegExp, provide: UniformProvider];

const NUMBER = /^(float|u?int)$/;
const FLOAT = /^float$/;
const SIZE = /^i?vec[23]$/;

const builtIn = byAnyName<BuiltIn>({
  time: [FLOAT, (draw) => draw.follow(draw.graph.clock).time],
  delta: [FLOAT, (draw) => draw.follow(draw.graph.clock).delta],
  frame: [NUMBER, (draw) => draw.frame],
  date: [/^vec4$/, date],
  resolution: [SIZE, ({ width, height }) => [width, height, 1]],
  width: [NUMBER, ({ width }) => width],
  height: [NUMBER, ({ height }) => height],
  pixelRatio: [FLOAT, ({ graph }) => graph.pixelRatio],
  color: [/^vec[34]$/, ({ node }) => node.color],
  cameraPosition: [/^vec[34]$/, ({ view }) => [...view.position, 1]],
  hover: [FLOAT, hover],
  viewProgress: [FLOAT, viewProgress],
  mouse: [
    /^vec[234]$/,
    (draw) => {
      const { place: [x, y] = [0, 0], pressed } = draw.follow(draw.graph.pointer);
      return [x * draw.width, y * draw.height, +pressed];
    },
  ],
});

/** Whether a name may stand for a built-in value that differs from shape to shape. Matrices aside. */
export const dependsOnShape = byAnyName({ 'color hover': true });

const unitMouse: UniformProvider = (draw) => draw.follow(draw.graph.pointer).place ?? [0.5, 0.5];

export function builtInProvider(
  name: string,
  type: GlslType,
  samplers: readonly string[],
): UniformProvider | undefined {
  if (type.length > 1) return undefined;
  const entry = builtIn(name);
  if (entry?.[0].test(type.name)) return name === 'mouse' ? unitMouse : entry[1];
  const bare = (text: string): string => text.toLowerCase().replaceAll('_', '');
  const sampler = samplers.find((candidate) => bare(candidate) + 'resolution' === bare(name));
  if (!sampler || !SIZE.test(type.name)) return undefined;
  return (draw) => {
    const picture = draw.textureOf(sampler)?.source;
    if (picture && !picture.pass) draw.follow(picture);
    return picture && [picture.width, picture.height, 1];
  };
}
