import type { Gpu } from '../gl/gpu.js';
import { Program } from '../gl/program.js';
import type { Lease, Resource } from '../gl/resources.js';
import type { ProgramSource, ShaderCode } from '../scene/material-overrides.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';
import { declaredSamplers, outlineOf, STAGES, type AuthoredStages } from './authored.js';
import { builtInFragment, builtInVertex, codeOf, declare } from './built-in-shaders.js';
import { authoredShaders, shaderLogs, type ShaderStage } from './hooks.js';
import type { ProgramOptions } from './program-options.js';

/** The library writes GLSL 3.00, and keeps to what this can turn into 1.00 unless it asks for 3.00. */
const downgrade = (code: string, stage: ShaderStage): string =>
  code
    .replace(/^ *in /gm, stage === 'vertex' ? 'attribute ' : 'varying ')
    .replace(/^ *out /gm, 'varying ')
    .replaceAll('texture(', 'texture2D(');

/** Applies the matrices that the author's vertex shader leaves out. */
const OUTER: ShaderChunk = {
  vertexHeader: 'uniform highp mat4 gle_outer;',
  vertexEnd: 'gl_Position = gle_outer * gl_Position;',
};

function writeStage(stage: ShaderStage, program: ProgramSource, options: ProgramOptions): ShaderCode {
  const { vertex, fragment } = program;
  const chunks = vertex ? [OUTER, ...program.chunks] : program.chunks;
  const vertexOutline = outlineOf(vertex, 'vertex');
  const fragmentOutline = outlineOf(fragment, 'fragment');
  const modern =
    !(vertex ?? fragment) ||
    vertexOutline?.version === 300 ||
    fragmentOutline?.version === 300 ||
    chunks.some((chunk) => chunk.modern);
  const isVertex = stage === 'vertex';
  const inVersion = (code: string): string => {
    // A uniform is cheaper than an attribute that never changes.
    code = code.replace(/^ *in (\w+ gle_(\w+);)/gm, (whole, declaration: string, name: string) =>
      isVertex && options.constants.includes(name) ? `uniform highp ${declaration}` : whole,
    );
    return modern ? code : downgrade(code, stage);
  };

  const flags = {
    BATCHED: options.batched,
    NORMALS: options.normals,
    USER_VERTEX: vertex,
    USER_FRAGMENT: fragment,
  };
  let head = '';
  for (const [flag, on] of Object.entries(flags)) if (on) head += `#define GLE_${flag}\n`;
  if (isVertex) head += `${options.batched ? 'in' : 'uniform'} highp float gle_row;\n`;
  for (const chunk of chunks)
    for (const varying of chunk.varyings ?? []) head += declare(isVertex ? 'out' : 'in', varying);

  const authored = program[stage];
  if (authored) {
    return authoredShaders.value!.adapt(authored, stage, {
      version: modern ? 300 : 100,
      header: inVersion(head + codeOf(chunks, `${stage}Header`)),
      after: inVersion(codeOf(chunks, `${stage}End`)),
    });
  }
  const body = isVertex
    ? builtInVertex(options, chunks, modern, fragmentOutline?.varyings)
    : builtInFragment(options, chunks, modern, vertexOutline?.varyings);
  const precision = 'precision highp float; precision highp int; precision highp sampler2D;\n';
  const code = (modern ? '#version 300 es\n' : '') + precision + inVersion(head + body);
  return { code, lines: code.split('\n').map(() => undefined) };
}

/** The program for some source, or the reason why there is none. */
export class LinkedProgram implements Resource {
  readonly kind = 'programs';
  /** The author's samplers, in the order declared. */
  readonly samplers: string[] = [];
  /** Which vertex gives flat varyings, if that matters. The library's own are the same at each; an author's may not be. */
  readonly provokingVertex: 'first' | 'last' | undefined;
  /** Many shapes may share a program, but its faults are reported once. */
  readonly reportedTo = new WeakSet<SceneGraph>();
  readonly warnedOf = new Set<string>();
  program: Program | undefined;
  /** The stage is missing where both compile but do not link. */
  failure: { stage?: ShaderStage; error?: Error; log?: string } | undefined;
  /** What the compiler was given. */
  readonly texts: Partial<Record<ShaderStage, ShaderCode>> = {};
  readonly #authored: AuthoredStages;

  constructor(gpu: Gpu, source: ProgramSource, options: ProgramOptions) {
    const { vertex, fragment, chunks } = source;
    // Not the chunks, since their providers may hold on to an element.
    this.#authored = { vertex, fragment };
    for (const stage of STAGES) {
      try {
        const { code, lines } = writeStage(stage, source, options);
        this.texts[stage] = {
          code: chunks.reduce((text, chunk) => chunk.rewrite?.(text) ?? text, code),
          lines,
        };
      } catch (error) {
        this.failure = { stage, error: error as Error };
        return;
      }
    }
    const [vertexCode, fragmentCode] = STAGES.map((stage) => this.texts[stage]!.code);
    const hasFlat = (code = ''): boolean => /\bflat\b/.test(code);
    if (hasFlat(vertexCode))
      this.provokingVertex = hasFlat(vertex?.code) || hasFlat(fragment?.code) ? 'last' : 'first';
    this.samplers = declaredSamplers(source);
    this.program = new Program(
      gpu,
      vertexCode,
      fragmentCode,
      chunks.flatMap((chunk) => chunk.feedbackVaryings ?? []),
    );
  }

  /** Built-in programs are small, and waiting for one saves a blank frame. */
  finished(wait: boolean): boolean {
    const { program } = this;
    if (program && !program.finished(wait || !(this.#authored.vertex ?? this.#authored.fragment)))
      return false;
    this.failure ??= program?.failure;
    return true;
  }

  /** Returns undefined if there is no failure, or until the code that explains logs has loaded; then it calls `onLoad`. */
  explainFailure(onLoad: () => void): Error | undefined {
    const { failure } = this;
    if (!failure || failure.error) return failure?.error;
    const { stage, log = '' } = failure;
    failure.error = shaderLogs.request(onLoad)?.(
      log,
      this.texts[stage ?? 'fragment']!,
      this.#authored,
      stage,
    );
    return failure.error;
  }

  dispose(): void {
    this.program?.dispose();
  }
}

const chunkKeys = new WeakMap<ShaderChunk, string>();

/** Chunks with the same code share a program, whatever their providers. */
function keyOf(chunk: ShaderChunk): string {
  if (!chunkKeys.has(chunk)) chunkKeys.set(chunk, JSON.stringify({ ...chunk, uniforms: 0 }));
  return chunkKeys.get(chunk)!;
}

export function link(gpu: Gpu, lease: Lease, source: ProgramSource, options: ProgramOptions): LinkedProgram {
  const { vertex, fragment, chunks } = source;
  const key = ['program', JSON.stringify(options), vertex?.code, fragment?.code, ...chunks.map(keyOf)].join(
    '\0',
  );
  return lease.hold(key, () => new LinkedProgram(gpu, source, options));
}
