import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import type { Geometry } from '../scene/geometry.js';
import type { InstanceValues } from '../scene/instance-data.js';
import type { ProgramSource } from '../scene/material-overrides.js';
import type { SceneNode } from '../scene/node.js';
import { isColorOnly, type ShaderChunk } from '../scene/shader-chunk.js';
import { STAGES } from './authored.js';
import { DrawBindings } from './draw-bindings.js';
import { samplers, type Culler } from './hooks.js';
import { link, type LinkedProgram } from './linked-program.js';
import type { ResolvedMaterial } from './material.js';
import { programOptions } from './program-options.js';

/** A shape's declared instance values, as uniforms. */
const uniformChunk = ({ column: { name, texels }, read }: InstanceValues): ShaderChunk => ({
  vertexHeader: `uniform vec4 gle_${name}Values[${texels}];\n#define gle_${name}(index) gle_${name}Values[index]`,
  uniforms: { [`gle_${name}Values`]: ({ node }) => read(node) },
});

/** One draw call. This class draws a shape on its own, and a batcher's subclasses draw many. */
export class DrawCall {
  /** Whether the last bindings asked for stand in for those of a program that is still compiling. */
  compiling = false;
  /** How a batch holds its shapes: as copies of their vertices, or as instances. */
  readonly batch: 'merged' | 'instanced' | undefined;
  readonly #lease: Lease;
  #bindings: DrawBindings | null | undefined;
  #boundAt = 0;
  #variants: Map<ShaderChunk, DrawBindings | null> | undefined;

  constructor(
    protected readonly gpu: Gpu,
    /** In a batch, the first. */
    public node: SceneNode,
    readonly material: ResolvedMaterial,
    readonly geometry: Geometry,
  ) {
    this.#lease = new Lease(gpu.resources);
  }

  /**
   * Null if it has no program. A variant, such as for picking or shadows, replaces the chunks that only affect the
   * colour; without `wait`, the result is undefined while its program compiles.
   */
  bindings(variant?: ShaderChunk, wait = true): DrawBindings | null | undefined {
    if (!variant) {
      // One answer for a whole frame, since what a pass reads decides which target it draws into.
      if (this.#bindings === undefined || (this.compiling && this.#boundAt !== this.gpu.frame))
        this.#bindings = this.#bindMain();
      return this.#bindings;
    }
    const variants = (this.#variants ??= new Map<ShaderChunk, DrawBindings | null>());
    if (!variants.has(variant)) {
      this.bindings();
      const program = this.batch ? this.material.program : this.node.lastGoodProgram;
      const [linked, bindings = null] = program ? this.#build(program, [variant], wait) : [];
      if (linked && !bindings && !linked.failure) return undefined;
      if (this.compiling) return bindings;
      variants.set(variant, bindings);
    }
    return variants.get(variant)!;
  }

  /** The draw calls that stand in for it just now, if any do. */
  substitutes(): readonly DrawCall[] | undefined {
    return undefined;
  }

  /** Readies it for a view. Returns whether there is anything to draw. */
  cull(culler: Culler | undefined): boolean {
    const bounds = culler?.boundsOf(this);
    return !bounds || culler!.sees(this.node, bounds);
  }

  release(): void {
    this.#lease.release();
  }

  /** The chunks that let the vertex stage read some columns of the instance data. */
  protected instanceChunks(values: InstanceValues[]): ShaderChunk[] {
    return values.map(uniformChunk);
  }

  /** While the wanted program compiles, or if it failed, the shape's last good one is used. */
  protected chooseBindings(
    linked: LinkedProgram | undefined,
    wanted: DrawBindings | null,
  ): DrawBindings | null {
    const { node, material } = this;
    if (wanted) node.lastGoodProgram = material.program!;
    if (linked && !this.compiling) this.report(linked);
    return wanted ?? (node.lastGoodProgram && this.#build(node.lastGoodProgram, this.#colorChunks, true)[1]);
  }

  protected report(linked: LinkedProgram): void {
    const { node, material } = this;
    const { failure, reportedTo } = linked;
    if (failure && reportedTo.has(node.graph!)) return;
    const error = linked.explainFailure(() => node.restructure());
    if (failure && !error) return;
    if (failure) reportedTo.add(node.graph!);
    for (const stage of [...STAGES, undefined]) {
      const owner = (stage && material[stage]?.owner) ?? node.owner;
      owner.report(
        stage ? `${stage} shader` : 'linking shaders',
        failure?.stage === stage ? error : undefined,
      );
    }
  }

  get #colorChunks(): ShaderChunk[] {
    return this.material.chunks.filter(isColorOnly);
  }

  #bindMain(): DrawBindings | null {
    const { program } = this.material;
    // A stand-in's program and textures go once nothing takes them again.
    this.#lease.release();
    const [linked, wanted = null] = program ? this.#build(program, this.#colorChunks, false) : [];
    this.compiling = !!linked && !wanted && !linked.failure;
    this.#boundAt = this.gpu.frame;
    return this.chooseBindings(linked, wanted);
  }

  /** `last` replace the source's chunks that only affect the colour. */
  #build(
    source: ProgramSource,
    last: readonly ShaderChunk[],
    wait: boolean,
  ): [LinkedProgram, DrawBindings | null] {
    const { gpu, node, material, geometry } = this;
    const { vertex, fragment } = source;
    const chunks = [
      ...source.chunks.filter((chunk) => !isColorOnly(chunk)),
      ...(samplers.value?.chunksFor(gpu, node, material, source) ?? []),
      ...last,
    ];
    chunks.unshift(...this.instanceChunks(chunks.flatMap(({ instanceValues }) => instanceValues ?? [])));
    const program = { vertex, fragment, chunks };
    const options = programOptions(program, material, geometry, this.batch);
    const linked = link(gpu, this.#lease, program, options);
    if (!linked.finished(wait) || linked.failure) return [linked, null];
    const warns = source === material.program;
    return [
      linked,
      new DrawBindings(gpu, this.#lease, { node, material, geometry, program, options, linked, warns }),
    ];
  }
}
