import type { GlElement } from '../../core/dom/element.js';
import type { Task } from '../../core/dom/task.js';
import type { Sampling, TextureSource } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';
import { integerIn, keyword } from '../../core/values/scalars.js';

type Output = Sampling['output'];

/** What `<gl-pass>` offers the textures that name one of its outputs. */
interface OutputProvider {
  provideOutput(task: Task<boolean>, output: Output): void;
}

export const parseOutput = (value: unknown): Output =>
  /\d/.test(String(value)) ? integerIn(0, 7)(value) : keyword('depth')(value);

/** Tells a source's pass which output is read. Returns the source, or null if it has no such output. */
export function followOutput(
  element: GlElement,
  source: TextureSource | null | undefined,
  output: Output,
): TextureSource | null | undefined {
  const wanted = source && output ? `${idOf(source)} ${output}` : undefined;
  const found = element.follow<boolean>('src and output', wanted, (task) => {
    if (!source!.pass) throw new Error('only a <gl-pass> has outputs');
    (source!.pass.owner as GlElement & OutputProvider).provideOutput(task, output);
  });
  return found === null ? null : source;
}
