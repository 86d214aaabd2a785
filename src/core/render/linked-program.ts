import type { Gpu } from '../gl/gpu.js';
import { Program } from '../gl/program.js';
import type { Lease, Resource } from '../gl/resources.js';
import { adaptShader } from '../../features/glsl/adapt.js';
import { inspectShader, type ShaderStage } from '../../features/glsl/inspect.js';
import { explainLog } from '../../features/diagnostics/shader-log.js';
import { joinShaderTexts, type ShaderError, type ShaderText } from '../../features/glsl/text.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { ProgramSource } from '../scene/material-overrides.js';
import { builtInFragment, builtInVertex, codeOf, declare, type ProgramOptions } from './built-in-shaders.js';
import { samplersOfBoth } from './material.js';

/** The library writes GLSL 3.00, and keeps to what this can turn into 1.00 unless it asks for 3.00. */
const lower = (code: string, stage: ShaderStage): string =>
  code
    .replace(/^ *in /gm, stage === 'vertex' ? 'attribute ' : 'varying ')
    .replace(/^ *out /gm, 'varying ')
    .replaceAll('texture(', 'texture2D(');

/** Applies the matrices that the author's vertex shader leaves out. */
const OUTER: ShaderChunk = {
  vertexHeader: 'uniform highp mat4 gle_outer;',
  vertexEnd: 'gl_Position = gle_outer * gl_Position;',
};

function writeStage(stage: ShaderStage, program: ProgramSource, options: ProgramOptions): ShaderText {
  const { vertex, fragment } = program;
  const chunks = vertex ? [OUTER, ...program.chunks] : program.chunks;
  const vertexOutline = vertex && inspectShader(vertex, 'vertex');
  const fragmentOutline = fragment && inspectShader(fragment, 'fragment');
  const modern =
    !(vertex ?? fragment) ||
    options.rows ||
    vertexOutline?.version === 300 ||
    fragmentOutline?.version === 300 ||
    chunks.some((chunk) => chunk.modern);
  const inVersion = (code: string): string => {
    // A uniform is cheaper than an attribute that never changes.
    code = code.replace(/^ *in (\w+ gle_(\w+);)/gm, (whole, declaration: string, name: string) =>
      stage === 'vertex' && options.constants.includes(name) ? `uniform highp ${declaration}` : whole,
    );
    return modern ? code : lower(code, stage);
  };
  const isVertex = stage === 'vertex';

  const flags = {
    ROWS: options.rows,
    NORMALS: options.normals,
    USER_VERTEX: vertex,
    USER_FRAGMENT: fragment,
  };
  let head = '';
  for (const [flag, on] of Object.entries(flags)) if (on) head += `#define GLE_${flag}\n`;
  if (isVertex) head += `${options.rows ? 'in' : 'uniform'} highp float gle_row;\n`;
  for (const chunk of chunks)
    for (const varying of chunk.varyings ?? []) head += declare(isVertex ? 'out' : 'in', varying);

  const authored = program[stage];
  if (authored) {
    return adaptShader(authored, stage, {
      version: modern ? 300 : 100,
      header: inVersion(head + codeOf(chunks, `${stage}Header`)),
      after: inVersion(codeOf(chunks, `${stage}End`)),
    });
  }
  const body = isVertex
    ? builtInVertex(options, chunks, modern, fragmentOutline?.varyings)
    : builtInFragment(options, chunks, modern, vertexOutline?.varyings);
  const precision = 'precision highp float; precision highp int; precision highp sampler2D;\n';
  return joinShaderTexts((modern ? '#version 300 es\n' : '') + precision + inVersion(head + body));
}

/** The program for some stages, or the reason why there is none. */
export class LinkedProgram implements Resource {
  readonly kind = 'programs';
  /** The author's samplers, in the order declared. */
  readonly samplers: string[] = [];
  readonly vertexUniforms: string[] = [];
  /** Which vertex gives flat varyings, if that matters. The library's own are the same at each; an author's may not be. */
  readonly provokingVertex: 'first' | 'last' | undefined;
  /** Many shapes may share a program; its faults are told once. */
  readonly reportedTo = new WeakSet<SceneGraph>();
  readonly warnedOf = new Set<string>();
  program: Program | undefined;
  failure: { stage?: ShaderStage; error: Error } | undefined;
  readonly #texts: Partial<Record<ShaderStage, ShaderText>> = {};
  readonly #program: Pick<ProgramSource, ShaderStage>;

  constructor(gpu: Gpu, program: ProgramSource, options: ProgramOptions) {
    // Not the parts: their providers may hold on to an element.
    this.#program = { vertex: program.vertex, fragment: program.fragment };
    for (const stage of ['vertex', 'fragment'] as const) {
      try {
        const { code, lines } = writeStage(stage, program, options);
        this.#texts[stage] = {
          code: program.chunks.reduce((text, chunk) => chunk.rewrite?.(text) ?? text, code),
          lines,
        };
      } catch (error) {
        this.failure = { stage, error: error as Error };
        return;
      }
    }
    this.samplers = samplersOfBoth(program);
    if (program.vertex)
      this.vertexUniforms = inspectShader(program.vertex, 'vertex').uniforms.map(({ name }) => name);
    if (/\bflat\b/.test(this.#texts.vertex!.code)) {
      const authored = (['vertex', 'fragment'] as const).some((stage) =>
        /\bflat\b/.test(program[stage]?.code ?? ''),
      );
      this.provokingVertex = authored ? 'last' : 'first';
    }
    this.program = new Program(gpu, this.#texts.vertex!.code, this.#texts.fragment!.code);
  }

  /** Built-in programs are small, and waiting for one saves a blank frame. */
  finished(wait: boolean): boolean {
    const { program } = this;
    if (program && !program.finished(wait || !(this.#program.vertex ?? this.#program.fragment))) return false;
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
      const text = this.#program[stage];
      const { varyings = [], uniforms = [] } = text ? inspectShader(text, stage) : {};
      const culprit = [...varyings, ...uniforms].find(({ name }) => words.includes(name));
      error.at ??= culprit && text!.lines.find((line) => line?.text.split(/\W+/).includes(culprit.name));
    }
    return error;
  }
}

const partKeys = new WeakMap<ShaderChunk, string>();

/** Parts with the same code share a program, whatever their providers. */
function keyOf(chunk: ShaderChunk): string {
  if (!partKeys.has(chunk)) partKeys.set(chunk, JSON.stringify({ ...chunk, uniforms: 0 }));
  return partKeys.get(chunk)!;
}

export function link(gpu: Gpu, lease: Lease, program: ProgramSource, options: ProgramOptions): LinkedProgram {
  const { vertex, fragment, chunks } = program;
  const key = ['program', JSON.stringify(options), vertex?.code, fragment?.code, ...chunks.map(keyOf)].join(
    '\0',
  );
  return lease.hold(key, () => new LinkedProgram(gpu, program, options));
}
