import type { Gpu } from '../gl/gpu.js';
import { Program } from '../gl/program.js';
import type { Lease, Resource } from '../gl/resources.js';
import { adaptShader } from '../glsl/adapt.js';
import { inspectShader, type ShaderStage } from '../glsl/inspect.js';
import { explainLog } from '../glsl/log.js';
import { joinShaderTexts, type ShaderError, type ShaderText } from '../glsl/text.js';
import type { ShaderPart } from '../scene/shader-part.js';
import type { Stage } from '../scene/stage.js';
import type { Stages } from '../scene/style.js';
import { builtInFragment, builtInVertex, codeOf, declare, type Features } from './built-in-stages.js';
import { samplersOfBoth } from './look.js';

/** The library writes GLSL 3.00, and keeps to what this can turn into 1.00 unless it asks for 3.00. */
const lower = (code: string, stage: ShaderStage): string =>
  code
    .replace(/^ *in /gm, stage === 'vertex' ? 'attribute ' : 'varying ')
    .replace(/^ *out /gm, 'varying ')
    .replaceAll('texture(', 'texture2D(');

/** Applies the matrices that the author's vertex shader leaves out. */
const OUTER: ShaderPart = {
  vertexHeader: 'uniform highp mat4 gle_outer;',
  vertexEnd: 'gl_Position = gle_outer * gl_Position;',
};

function writeStage(stage: ShaderStage, stages: Stages, features: Features): ShaderText {
  const { vertex, fragment } = stages;
  const parts = vertex ? [OUTER, ...stages.parts] : stages.parts;
  const vertexOutline = vertex && inspectShader(vertex, 'vertex');
  const fragmentOutline = fragment && inspectShader(fragment, 'fragment');
  const modern =
    !(vertex ?? fragment) ||
    features.rows ||
    vertexOutline?.version === 300 ||
    fragmentOutline?.version === 300 ||
    parts.some((part) => part.modern);
  const inVersion = (code: string): string => {
    // A uniform is cheaper than an attribute that never changes.
    code = code.replace(/^ *in (\w+ gle_(\w+);)/gm, (whole, declaration: string, name: string) =>
      stage === 'vertex' && features.constants.includes(name) ? `uniform highp ${declaration}` : whole,
    );
    return modern ? code : lower(code, stage);
  };
  const isVertex = stage === 'vertex';

  const flags = {
    ROWS: features.rows,
    NORMALS: features.normals,
    USER_VERTEX: vertex,
    USER_FRAGMENT: fragment,
  };
  let head = '';
  for (const [flag, on] of Object.entries(flags)) if (on) head += `#define GLE_${flag}\n`;
  if (isVertex) head += `${features.rows ? 'in' : 'uniform'} highp float gle_row;\n`;
  for (const part of parts)
    for (const varying of part.varyings ?? []) head += declare(isVertex ? 'out' : 'in', varying);

  const authored = stages[stage];
  if (authored) {
    return adaptShader(authored, stage, {
      version: modern ? 300 : 100,
      header: inVersion(head + codeOf(parts, `${stage}Header`)),
      after: inVersion(codeOf(parts, `${stage}End`)),
    });
  }
  const body = isVertex
    ? builtInVertex(features, parts, modern, fragmentOutline?.varyings)
    : builtInFragment(features, parts, modern, vertexOutline?.varyings);
  const precision = 'precision highp float; precision highp int; precision highp sampler2D;\n';
  return joinShaderTexts((modern ? '#version 300 es\n' : '') + precision + inVersion(head + body));
}

/** The program for some stages, or the reason why there is none. */
export class Linked implements Resource {
  readonly kind = 'programs';
  /** The author's samplers, in the order declared. */
  readonly samplers: string[] = [];
  readonly vertexUniforms: string[] = [];
  /** Which vertex gives flat varyings, if that matters. The library's own are the same at each; an author's may not be. */
  readonly provokingVertex: 'first' | 'last' | undefined;
  /** Many shapes may share a program; its faults are told once. */
  readonly reportedTo = new WeakSet<Stage>();
  readonly warnedOf = new Set<string>();
  program: Program | undefined;
  failure: { stage?: ShaderStage; error: Error } | undefined;
  readonly #texts: Partial<Record<ShaderStage, ShaderText>> = {};
  readonly #stages: Pick<Stages, ShaderStage>;

  constructor(gpu: Gpu, stages: Stages, features: Features) {
    // Not the parts: their providers may hold on to an element.
    this.#stages = { vertex: stages.vertex, fragment: stages.fragment };
    for (const stage of ['vertex', 'fragment'] as const) {
      try {
        const { code, lines } = writeStage(stage, stages, features);
        this.#texts[stage] = {
          code: stages.parts.reduce((text, part) => part.rewrite?.(text) ?? text, code),
          lines,
        };
      } catch (error) {
        this.failure = { stage, error: error as Error };
        return;
      }
    }
    this.samplers = samplersOfBoth(stages);
    if (stages.vertex)
      this.vertexUniforms = inspectShader(stages.vertex, 'vertex').uniforms.map(({ name }) => name);
    if (/\bflat\b/.test(this.#texts.vertex!.code)) {
      const authored = (['vertex', 'fragment'] as const).some((stage) =>
        /\bflat\b/.test(stages[stage]?.code ?? ''),
      );
      this.provokingVertex = authored ? 'last' : 'first';
    }
    this.program = new Program(gpu, this.#texts.vertex!.code, this.#texts.fragment!.code);
  }

  /** Built-in programs are small, and waiting for one saves a blank frame. */
  finished(wait: boolean): boolean {
    const { program } = this;
    if (program && !program.finished(wait || !(this.#stages.vertex ?? this.#stages.fragment))) return false;
    if (program?.failure) {
      const { stage, log } = program.failure;
      this.failure ??= {
        stage,
        error: stage ? explainLog(log, this.#texts[stage]!) : this.#explainLink(log),
      };
    }
    return true;
  }

  dispose(): void {
    this.program?.dispose();
  }

  /** A linker's log has no lines, but it names a declaration. */
  #explainLink(log: string): ShaderError {
    const error = explainLog(log, this.#texts.fragment!);
    const words = error.message.split(/\W+/);
    for (const stage of ['fragment', 'vertex'] as const) {
      const text = this.#stages[stage];
      const { varyings = [], uniforms = [] } = text ? inspectShader(text, stage) : {};
      const culprit = [...varyings, ...uniforms].find(({ name }) => words.includes(name));
      error.at ??= culprit && text!.lines.find((line) => line?.text.split(/\W+/).includes(culprit.name));
    }
    return error;
  }
}

const partKeys = new WeakMap<ShaderPart, string>();

/** Parts with the same code share a program, whatever their providers. */
function keyOf(part: ShaderPart): string {
  if (!partKeys.has(part)) partKeys.set(part, JSON.stringify({ ...part, uniforms: 0 }));
  return partKeys.get(part)!;
}

export function link(gpu: Gpu, lease: Lease, stages: Stages, features: Features): Linked {
  const { vertex, fragment, parts } = stages;
  const key = ['program', JSON.stringify(features), vertex?.code, fragment?.code, ...parts.map(keyOf)].join(
    '\0',
  );
  return lease.hold(key, () => new Linked(gpu, stages, features));
}
