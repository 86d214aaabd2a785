import type { ShaderCode } from '../../../core/scene/material-overrides.js';
import { tidyProgram, type TidyProgram } from '../tidy/tidy.js';
import { isDrawCommand, type Command, type Draw, type ProgramObject } from '../trace/objects.js';
import type { SpareContext } from '../trace/spare-context.js';
import { rewritesFor } from './rewrites.js';

/** The two stages as they were compiled, with what is known of where each line came from. */
export function textsOf({ inputs: { program }, origin }: Draw): ShaderCode[] {
  const { vertex, fragment } = origin?.options.linked.texts ?? {};
  return [vertex ?? { code: program.vertex, lines: [] }, fragment ?? { code: program.fragment, lines: [] }];
}

function tidy(spare: SpareContext, draws: Draw[]): TidyProgram {
  const [{ inputs }] = draws;
  const tidied = tidyProgram(textsOf(draws[0]), rewritesFor(draws));
  if (spare.links(tidied.vertex, tidied.fragment)) return tidied;
  // An author's macros can hide what their text needs.
  return { vertex: inputs.program.vertex, fragment: inputs.program.fragment, nameOf: (name) => name };
}

/** The shaders that a listing shows for each program. `commands` are all that it is used for, at any time. */
export function tidyPrograms(
  spare: SpareContext,
  commands: readonly Command[],
): Map<ProgramObject, TidyProgram> {
  const draws = new Map<ProgramObject, Draw[]>();
  for (const draw of commands.filter(isDrawCommand)) {
    if (!draws.get(draw.inputs.program)?.push(draw)) draws.set(draw.inputs.program, [draw]);
  }
  return new Map([...draws].map(([program, all]) => [program, tidy(spare, all)]));
}
