import { textureOf } from '../../core/dom/texture-input.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { SceneNode } from '../../core/scene/node.js';
import { RenderPass, type PassType } from '../../core/scene/render-pass.js';
import type { Shape } from '../../core/scene/shape.js';
import type { Texture } from '../../core/scene/texture-source.js';
import type { Owner } from '../../core/scene/types.js';
import { canvasBuffers } from './glsl-canvas.js';
import { sandboxBuffers } from './sandbox.js';
import { shadertoyExtras } from './shadertoy.js';

/** A pass that a shader's text asks for. */
export interface BufferPlan {
  sampler: string;
  type: PassType;
  text: ShaderCode;
}

export const planBuffers = (text: ShaderCode): BufferPlan[] => [
  ...canvasBuffers(text),
  ...sandboxBuffers(text),
  ...(shadertoyExtras.value?.buffersOf(text) ?? []),
];

/** As both sites read them. */
const NEAREST = { minFilter: 'nearest', magFilter: 'nearest' } as const;

/** A pass, and the shape that covers it. */
interface BufferNodes {
  pass: SceneNode;
  cover: SceneNode;
}

/** The passes that a `<gl-shader>` keeps for itself. They have nodes under its own, but no elements. */
export class Buffers {
  /** One for each pass, named after its sampler. */
  textures: Texture[] = [];
  /** By sampler, so that a pass keeps its contents through an edit. */
  #passes = new Map<string, BufferNodes>();
  readonly #host: SceneNode;
  readonly #makeShape: () => Shape;
  readonly #makeOwner: (sampler: string) => Owner;

  constructor(host: SceneNode, makeShape: () => Shape, makeOwner: (sampler: string) => Owner) {
    this.#host = host;
    this.#makeShape = makeShape;
    this.#makeOwner = makeOwner;
  }

  /** Its nodes leave the tree whenever the host does. */
  get attached(): boolean {
    return [...this.#passes.values()].every(({ pass }) => pass.graph);
  }

  /** Each pass gets the host's uniforms and textures as they are now. */
  update(plans: readonly BufferPlan[]): void {
    const host = this.#host;
    const old = this.#passes;
    for (const { pass } of old.values()) pass.remove();
    this.#passes = new Map();
    this.textures = plans.map(({ sampler, type, text }) => {
      const nodes = old.get(sampler) ?? this.#makePass(sampler);
      const { pass, cover } = nodes;
      old.delete(sampler);
      this.#passes.set(sampler, nodes);
      pass.childPass!.type = type;
      pass.overrides = { ...host.overrides, fragment: { text, owner: pass.owner } };
      pass.insert(host);

      cover.insert(pass);
      return textureOf(pass.childPass!.source, NEAREST, sampler);
    });
    for (const { pass } of old.values()) pass.owner.report('fragment shader');
  }

  #makePass(sampler: string): BufferNodes {
    const owner = this.#makeOwner(sampler);
    const pass = new SceneNode(owner);

    pass.childPass = new RenderPass(owner);
    pass.childPass.inherits = true;
    const cover = new SceneNode(owner);
    cover.shape = this.#makeShape();
    return { pass, cover };
  }
}
