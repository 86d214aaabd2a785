import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import { raisedName } from '../glsl/adapt.js';
import { inspectShader } from '../glsl/inspect.js';
import type { Geometry } from '../scene/geometry.js';
import type { SceneNode } from '../scene/node.js';
import type { ShaderPart } from '../scene/shader-part.js';
import type { Stages } from '../scene/style.js';
import type { Features } from './built-in-stages.js';
import { bilinearPart, isFilteredFloat } from './float-filtering.js';
import { assignTextures } from './givens.js';
import { link, type Linked } from './link.js';
import { samplersOfBoth, type Look } from './look.js';
import { Plan } from './plan.js';
import { attributeFor } from './roles.js';

const lastParts = ({ shading, finish }: Look): readonly ShaderPart[] =>
  shading ? [shading, ...finish] : finish;

/** One draw call: a shape on its own, or a batch. */
export class Drawable {
  /** Whether the last plan asked for is a stand-in for one whose program is still compiling. */
  compiling = false;
  /** In an instanced batch, the shapes that it is made of. */
  instances: SceneNode[] | undefined;
  readonly #lease: Lease;
  readonly #batch: 'merged' | 'instanced' | undefined;
  #plan: Plan | null | undefined;
  #plannedAt = 0;
  #variants: Map<ShaderPart, Plan | null> | undefined;

  constructor(
    protected readonly gpu: Gpu,
    public node: SceneNode,
    readonly look: Look,
    readonly geometry: Geometry,
    batch?: 'merged' | 'instanced',
  ) {
    this.#lease = new Lease(gpu.resources);
    this.#batch = batch;
  }

  /** A variant, such as for picking or shadows, adds its part in place of the shading. Without `wait`, it is undefined while it compiles. */
  plan(variant?: ShaderPart, wait = true): Plan | null | undefined {
    if (!variant) {
      // One answer for a whole frame, since what a pass reads decides which target it draws into.
      if (this.#plan === undefined || (this.compiling && this.#plannedAt !== this.gpu.frame))
        this.#plan = this.#planMain();
      return this.#plan;
    }
    const variants = (this.#variants ??= new Map<ShaderPart, Plan | null>());
    if (!variants.has(variant)) {
      this.plan();
      const stages = this.#batch ? this.look.stages : this.node.lastGoodStages;
      const [linked, plan = null] = stages ? this.#build(stages, [variant], wait) : [];
      if (linked && !plan && !linked.failure) return undefined;
      if (this.compiling) return plan;
      variants.set(variant, plan);
    }
    return variants.get(variant)!;
  }

  /** The draw calls that stand in for it just now, if any do. */
  pieces(): readonly Drawable[] | undefined {
    return undefined;
  }

  release(): void {
    this.#lease.release();
  }

  /** While the program wanted compiles, or if it failed, the shape's last good one stands in. */
  protected choosePlan(linked: Linked | undefined, wanted: Plan | null): Plan | null {
    const { node, look } = this;
    if (wanted) node.lastGoodStages = look.stages!;
    if (linked && !this.compiling) this.report(linked);
    return wanted ?? (node.lastGoodStages && this.#build(node.lastGoodStages, lastParts(look), true)[1]);
  }

  protected report({ failure, reportedTo }: Linked): void {
    const { node, look } = this;
    if (failure && reportedTo.has(node.stage!)) return;
    if (failure) reportedTo.add(node.stage!);
    for (const stage of ['vertex', 'fragment', undefined] as const) {
      const owner = (stage && look[stage]?.owner) ?? node.owner;
      owner.report(
        stage ? `${stage} shader` : 'linking shaders',
        failure?.stage === stage ? failure?.error : undefined,
      );
    }
  }

  #planMain(): Plan | null {
    const { look } = this;
    // A stand-in's program and textures go once nothing takes them again.
    this.#lease.release();
    const [linked, wanted = null] = look.stages ? this.#build(look.stages, lastParts(look), false) : [];
    this.compiling = !!linked && !wanted && !linked.failure;
    this.#plannedAt = this.gpu.frame;
    return this.choosePlan(linked, wanted);
  }

  /** What a GPU that cannot filter floats needs in order to sample those of this draw. */
  #floatFiltering(stages: Stages): ShaderPart[] {
    const { node, look } = this;
    const declared = samplersOfBoth(stages);
    if ((!declared.length && !look.maps.length) || this.gpu.supports('OES_texture_float_linear')) return [];
    const textures = assignTextures(node, look.textures, declared, []);
    look.maps.forEach((texture, index) => textures.set(`gle_map${index}`, texture));
    const filtered = [...textures].flatMap(([name, texture]) =>
      isFilteredFloat(texture) ? raisedName(name) : [],
    );
    return filtered.length ? [bilinearPart(filtered, declared.map(raisedName))] : [];
  }

  #build(own: Stages, last: readonly ShaderPart[], wait: boolean): [Linked, Plan | null] {
    const { node, look, geometry } = this;
    const { blend, depthWrite } = look.pipeline;
    const stages = { ...own, parts: [...own.parts, ...this.#floatFiltering(own), ...last] };
    const varyings = own.fragment && !own.vertex ? inspectShader(own.fragment, 'fragment').varyings : [];
    const maps = own.fragment ? 0 : look.maps.length;
    const features: Features = {
      rows: !!this.#batch,
      maps,
      slots: maps > 0 && this.#batch === 'merged',
      premultipliedMaps: maps > 0 && blend !== 'none' && !look.maps.some(({ sampling }) => sampling.straight),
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
    const linked = link(this.gpu, this.#lease, stages, features);
    const ready = linked.finished(wait) && !linked.failure;
    const options = { node, look, geometry, stages, features, linked, warns: own === look.stages };
    return [linked, ready ? new Plan(this.gpu, this.#lease, options) : null];
  }
}
