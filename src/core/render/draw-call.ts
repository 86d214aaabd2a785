import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import { upgradedName } from '../../features/glsl/adapt.js';
import { inspectShader } from '../../features/glsl/inspect.js';
import type { Geometry } from '../scene/geometry.js';
import type { SceneNode } from '../scene/node.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';
import type { ProgramSource } from '../scene/material-overrides.js';
import type { ProgramOptions } from './built-in-shaders.js';
import { bilinearChunk, isFilteredFloat } from '../../features/textures/float-filtering.js';
import { assignTextures } from '../../features/glsl/author-values.js';
import { link, type LinkedProgram } from './linked-program.js';
import { samplersOfBoth, type ResolvedMaterial } from './material.js';
import { DrawBindings } from './draw-bindings.js';
import { attributeFor } from './roles.js';

const lastParts = ({ shading, finish }: ResolvedMaterial): readonly ShaderChunk[] =>
  shading ? [shading, ...finish] : finish;

/** One draw call: a shape on its own, or a batch. */
export class DrawCall {
  /** Whether the last plan asked for is a stand-in for one whose program is still compiling. */
  compiling = false;
  /** In an instanced batch, the shapes that it is made of. */
  instances: SceneNode[] | undefined;
  readonly #lease: Lease;
  readonly #batch: 'merged' | 'instanced' | undefined;
  #plan: DrawBindings | null | undefined;
  #plannedAt = 0;
  #variants: Map<ShaderChunk, DrawBindings | null> | undefined;

  constructor(
    protected readonly gpu: Gpu,
    public node: SceneNode,
    readonly material: ResolvedMaterial,
    readonly geometry: Geometry,
    batch?: 'merged' | 'instanced',
  ) {
    this.#lease = new Lease(gpu.resources);
    this.#batch = batch;
  }

  /** A variant, such as for picking or shadows, adds its part in place of the shading. Without `wait`, it is undefined while it compiles. */
  bindings(variant?: ShaderChunk, wait = true): DrawBindings | null | undefined {
    if (!variant) {
      // One answer for a whole frame, since what a pass reads decides which target it draws into.
      if (this.#plan === undefined || (this.compiling && this.#plannedAt !== this.gpu.frame))
        this.#plan = this.#planMain();
      return this.#plan;
    }
    const variants = (this.#variants ??= new Map<ShaderChunk, DrawBindings | null>());
    if (!variants.has(variant)) {
      this.bindings();
      const program = this.#batch ? this.material.program : this.node.lastGoodProgram;
      const [linked, plan = null] = program ? this.#build(program, [variant], wait) : [];
      if (linked && !plan && !linked.failure) return undefined;
      if (this.compiling) return plan;
      variants.set(variant, plan);
    }
    return variants.get(variant)!;
  }

  /** The draw calls that stand in for it just now, if any do. */
  pieces(): readonly DrawCall[] | undefined {
    return undefined;
  }

  release(): void {
    this.#lease.release();
  }

  /** While the program wanted compiles, or if it failed, the shape's last good one stands in. */
  protected choosePlan(linked: LinkedProgram | undefined, wanted: DrawBindings | null): DrawBindings | null {
    const { node, material } = this;
    if (wanted) node.lastGoodProgram = material.program!;
    if (linked && !this.compiling) this.report(linked);
    return (
      wanted ?? (node.lastGoodProgram && this.#build(node.lastGoodProgram, lastParts(material), true)[1])
    );
  }

  protected report({ failure, reportedTo }: LinkedProgram): void {
    const { node, material } = this;
    if (failure && reportedTo.has(node.graph!)) return;
    if (failure) reportedTo.add(node.graph!);
    for (const stage of ['vertex', 'fragment', undefined] as const) {
      const owner = (stage && material[stage]?.owner) ?? node.owner;
      owner.report(
        stage ? `${stage} shader` : 'linking shaders',
        failure?.stage === stage ? failure?.error : undefined,
      );
    }
  }

  #planMain(): DrawBindings | null {
    const { material } = this;
    // A stand-in's program and textures go once nothing takes them again.
    this.#lease.release();
    const [linked, wanted = null] = material.program
      ? this.#build(material.program, lastParts(material), false)
      : [];
    this.compiling = !!linked && !wanted && !linked.failure;
    this.#plannedAt = this.gpu.frame;
    return this.choosePlan(linked, wanted);
  }

  /** What a GPU that cannot filter floats needs in order to sample those of this draw. */
  #floatFiltering(program: ProgramSource): ShaderChunk[] {
    const { node, material } = this;
    const declared = samplersOfBoth(program);
    if ((!declared.length && !material.maps.length) || this.gpu.supports('OES_texture_float_linear'))
      return [];
    const textures = assignTextures(node, material.textures, declared, []);
    material.maps.forEach((texture, index) => textures.set(`gle_map${index}`, texture));
    const filtered = [...textures].flatMap(([name, texture]) =>
      isFilteredFloat(texture) ? upgradedName(name) : [],
    );
    return filtered.length ? [bilinearChunk(filtered, declared.map(upgradedName))] : [];
  }

  #build(
    own: ProgramSource,
    last: readonly ShaderChunk[],
    wait: boolean,
  ): [LinkedProgram, DrawBindings | null] {
    const { node, material, geometry } = this;
    const { blend, depthWrite } = material.state;
    const program = { ...own, chunks: [...own.chunks, ...this.#floatFiltering(own), ...last] };
    const varyings = own.fragment && !own.vertex ? inspectShader(own.fragment, 'fragment').varyings : [];
    const maps = own.fragment ? 0 : material.maps.length;
    const options: ProgramOptions = {
      rows: !!this.#batch,
      maps,
      slots: maps > 0 && this.#batch === 'merged',
      premultipliedMaps:
        maps > 0 && blend !== 'none' && !material.maps.some(({ sampling }) => sampling.straight),
      cutsOut: maps > 0 && blend !== 'none' && depthWrite,
      colors: !!geometry.attributes.color,
      uv: !!geometry.attributes.uv,
      normals: !!geometry.attributes.normal,
      points: geometry.mode === 'points' || !!geometry.pointSprites,
      forwarded: varyings.map(({ name }) => name).filter((name) => attributeFor(name, geometry)),
      constants: Object.entries(geometry.attributes).flatMap(([name, given]) =>
        given && !given.data ? name : [],
      ),
    };
    const linked = link(this.gpu, this.#lease, program, options);
    const ready = linked.finished(wait) && !linked.failure;
    const bindingOptions = {
      node,
      material,
      geometry,
      program,
      options,
      linked,
      warns: own === material.program,
    };
    return [linked, ready ? new DrawBindings(this.gpu, this.#lease, bindingOptions) : null];
  }
}
