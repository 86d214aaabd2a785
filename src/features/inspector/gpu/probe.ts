// A draw's own program, with a last step in its fragment shader that writes something else in place of the colour.
import { COMMENT } from '../../export/tidy/statements.js';
import type { Draw } from '../../export/trace/objects.js';
import type { PanelInternals } from '../internals.js';
import type { Changes, Replayer } from './replay.js';

/** A varying, or one column or element of it, which is at most four numbers. */
export interface Varying {
  /** As compiled. */
  name: string;
  /** Such as `[2]`. */
  subscript: string;
  type: string;
  size: number;
  flat: boolean;
}

/** What the probe writes. A number from 0 is the index of a varying. */
export const SHOW = { color: -1, fragCoord: -2, depth: -3, count: -4, wire: -5 };

const OUTPUT = /(layout\s*\([^)]*\)\s*)?\bout\s+(?:\w+p\s+)?vec4\s+(\w+)\s*(\[[^\]]*\])?\s*;/g;

function readVaryings({ outlineOf }: PanelInternals, vertex: string): (Varying & { declaration: string })[] {
  return outlineOf({ code: vertex, lines: [] }, 'vertex')!.varyings.flatMap(
    ({ name, type, flat, isArray }) => {
      const [, family, columns = 1, rows = columns] = /^(?:float|u?int|[iu]?(vec|mat)(\d)x?(\d)?)$/.exec(
        type,
      ) ?? [0, 'other'];
      const length = isArray ? +(new RegExp(`\\b${name}\\s*\\[\\s*(\\d+)`).exec(vertex)?.[1] ?? 1) : 0;
      const subscripts = (count: number): string[] =>
        count ? Array.from({ length: count }, (_, i) => `[${i}]`) : [''];
      const declaration = `${flat ? 'flat ' : ''}in highp ${type} ${name}${length ? `[${length}]` : ''};`;
      if (family === 'other') return [];
      return subscripts(length).flatMap((element) =>
        subscripts(family === 'mat' ? +columns : 0).map((column) => ({
          name,
          subscript: element + column,
          type,
          size: +rows,
          flat,
          declaration,
        })),
      );
    },
  );
}

export class Probe {
  readonly varyings: Varying[];
  readonly #replayer: Replayer;
  readonly #program: WebGLProgram;

  /** One serves all the draws of a program. */
  static of(replayer: Replayer, internals: PanelInternals, draw: Draw): Probe {
    return replayer.once(['probe', draw.inputs.program], () => new Probe(replayer, internals, draw));
  }

  static varyingsOf(
    replayer: Replayer,
    internals: PanelInternals,
    { inputs: { program } }: Draw,
  ): ReturnType<typeof readVaryings> {
    return replayer.once(['varyings', program], () => readVaryings(internals, program.vertex));
  }

  constructor(replayer: Replayer, internals: PanelInternals, draw: Draw) {
    const { vertex, fragment } = draw.inputs.program;
    const varyings = (this.varyings = Probe.varyingsOf(replayer, internals, draw));
    const text = fragment.replace(COMMENT, ' ');
    const isModern = text.startsWith('#version 300');
    const [, , name, isArray] =
      [...text.matchAll(OUTPUT)].find(([, layout]) => !/=\s*[1-9]/.test(layout)) ?? [];
    const output = isModern
      ? name + (isArray ? '[0]' : '')
      : text.includes('gl_FragData')
        ? 'gl_FragData[0]'
        : 'gl_FragColor';
    const declared = internals
      .outlineOf({ code: text, lines: [] }, 'fragment')!
      .varyings.map((each) => each.name);
    const missing = new Set(
      varyings.flatMap((each) => (declared.includes(each.name) ? [] : each.declaration)),
    );
    const values = varyings.map((each, index) => [
      index,
      `vec4(${each.name}${each.subscript}${', 0'.repeat(4 - each.size)})`,
    ]);
    values.push([SHOW.fragCoord, 'gl_FragCoord'], [SHOW.depth, 'gl_FragCoord.zzzz']);
    const ending = [
      ...[...missing].map((declaration) => (isModern ? declaration : declaration.replace('in ', 'varying '))),
      'uniform highp int gle_show; uniform highp vec4 gle_scale, gle_bias;',
      `void main() { if (gle_show != ${SHOW.wire}) gle_inspected();`,
      ...values.map(
        ([index, value]) => `if (gle_show == ${index}) ${output} = ${value} * gle_scale + gle_bias;`,
      ),
      `if (gle_show <= ${SHOW.count}) ${output} = gle_bias; }`,
    ];
    const precise = text.replace(OUTPUT, (all) => all.replace(/\bout\s+(\w+p\s+)?/, 'out highp '));
    const program = replayer.spare.link(
      vertex,
      [precise.replace(/\bmain\b/g, 'gle_inspected'), ...ending].join('\n'),
    );
    if (!program) throw new Error('the fragment shader has no vec4 output that can be redirected');
    this.#replayer = replayer;
    this.#program = program;
  }

  /** The changes to a draw that write one thing, unblended, times `scale` plus `bias`. */
  showing(what: number, bias = [0, 0, 0, 0], scale = [1, 1, 1, 1], more?: () => void): Changes {
    const { gl } = this.#replayer.spare;
    const location = (name: string): WebGLUniformLocation | null =>
      this.#replayer.location(this.#program, name);
    const adjust = (): void => {
      gl.uniform1i(location('gle_show'), what);
      gl.uniform4fv(location('gle_scale'), scale);
      gl.uniform4fv(location('gle_bias'), bias);
      gl.disable(gl.BLEND);
      gl.colorMask(true, true, true, true);
      more?.();
    };
    return { program: this.#program, adjust };
  }
}
