import { mat4 } from 'gl-matrix';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import { Shape } from '../../core/scene/shape.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { Rgba } from '../../core/scene/types.js';
import { chooseClips, sample } from './animation.js';
import { baseUv, materialChunk } from './material-chunk.js';
import { makeMorpher } from './morphing.js';
import { jointSets, POSED_ATTRIBUTES, Skeleton } from './skinning.js';
import type { Clip, ModelData, Pose, Primitive, Skin } from './types.js';

/** What comes from the main script, whose classes are not those of a module that loads on demand. */
export interface Host {
  createNode(): SceneNode;
  /** Has a vertex shader's attributes filled by vec4 expressions, listed by role or by name. */
  fillAttributes(shader: ShaderCode, values: Record<string, string | undefined>): ShaderCode;
}

/** What a tag's attributes lay over the file's materials. */
export interface Overrides {
  drawing: Shape;
  cull: Shape['cull'] | undefined;
  roughness: number | undefined;
  metalness: number | undefined;
  emissive: Rgba | undefined;
}

/** One primitive, as one part places it. */
interface Piece {
  node: SceneNode;
  primitive: Primitive;
  part: number;
  skeleton?: Skeleton;
  /** Whether its joints mirror it. The renderer sees only the mirroring of nodes. */
  mirrored: boolean;
  morph?: (weights: number[]) => void;
}

const OTHER_SIDE = { back: 'front', front: 'back', none: 'none' } as const;

/** One showing of a model. It works out the file's tree itself, and keeps a flat row of shapes under `root`. */
export class ModelInstance {
  readonly root: SceneNode;
  readonly #data: ModelData;
  readonly #pieces: Piece[] = [];
  readonly #skeletons = new Map<Skin, Skeleton>();
  /** Each part's matrix, in the model's space. */
  readonly #placed: Matrix[];
  #poses: Pose[] = [];
  #clips: readonly Clip[] = [];
  #wanted: string | undefined;
  #time: number | undefined;

  constructor(data: ModelData, host: Host) {
    this.#data = data;
    this.root = host.createNode();
    this.#placed = data.parts.map(newMatrix);
    data.parts.forEach(({ primitives }, part) => {
      for (const primitive of primitives) this.#addPiece(host, primitive, part);
    });
    this.#rest();
  }

  get playing(): boolean {
    return this.#clips.some(({ duration }) => duration > 0);
  }

  /** Chooses what `seek` plays. Throws if there is no such animation. */
  play(wanted: string | undefined): void {
    const changed = wanted !== this.#wanted;
    this.#wanted = wanted;
    if (changed) {
      this.#clips = [];
      this.#rest();
    }
    if (wanted !== undefined) this.#clips = chooseClips(this.#data.clips, wanted);
  }

  seek(time: number): void {
    if (time === this.#time || !this.#clips.length) return;
    this.#time = time;
    for (const { duration, channels } of this.#clips) {
      const within = duration > 0 ? time - duration * Math.floor(time / duration) : 0;
      for (const channel of channels) sample(channel, within, this.#poses[channel.part][channel.path]);
    }
    this.#place();
  }

  applyOverrides({ drawing, cull, roughness, metalness, emissive }: Overrides): void {
    for (const { node, primitive, mirrored } of this.#pieces) {
      const { material } = primitive;
      const { blend, depthTest, depthWrite, polygonOffset } = drawing;
      Object.assign(node.shape!, { blend, depthTest, depthWrite, polygonOffset } satisfies Partial<Shape>);
      const culled = cull ?? (material.singleSided ? 'back' : 'none');
      node.shape!.cull = mirrored ? OTHER_SIDE[culled] : culled;
      node.shape!.unlit = drawing.unlit || !!material.unlit;
      const glow = (emissive ?? material.emissive).slice(0, 3);
      node.shape!.surface = [
        roughness ?? material.roughness,
        metalness ?? material.metalness,
        0,
        0,
        ...glow,
        1,
      ];
      node.restructure();
    }
    this.paint(drawing);
  }

  paint({ color: tint, opacity }: Shape): void {
    for (const { node, primitive } of this.#pieces) {
      const { color, alphaMode } = primitive.material;
      const own = color?.map((part, i) => (i < 3 || alphaMode === 'BLEND' ? part : 1) * (tint?.[i] ?? 1));
      node.shape!.color = (own as Rgba | undefined) ?? tint;
      node.shape!.opacity = opacity;
      node.repaint();
    }
  }

  #addPiece(host: Host, primitive: Primitive, part: number): void {
    const node = host.createNode();
    const { skin } = this.#data.parts[part];
    const { material, targets } = primitive;
    const piece: Piece = { node, primitive, part, mirrored: false };
    const skinned = skin && jointSets(primitive.geometry).length > 0;
    // What deforms has bounds of its own.
    const geometry = skinned || targets ? { ...primitive.geometry } : primitive.geometry;
    const shape = (node.shape = new Shape());
    shape.geometry = geometry;
    shape.chunks = [materialChunk(primitive, () => piece.mirrored)];
    shape.translucent = material.alphaMode === 'BLEND';
    shape.cullsByOutside = true;
    if (material.maps.base) node.overrides = { textures: [material.maps.base.texture] };
    if (targets) piece.morph = makeMorpher(primitive, geometry);
    if (skinned) {
      if (!this.#skeletons.has(skin)) this.#skeletons.set(skin, new Skeleton(skin));
      piece.skeleton = this.#skeletons.get(skin)!;
      shape.chunks = [piece.skeleton.chunkFor(geometry), ...shape.chunks];
    } else node.local = this.#placed[part];
    const uv = baseUv(material.maps.base);
    const values = { ...(skinned && POSED_ATTRIBUTES), uv: uv && `vec4(${uv}, 0, 1)` };
    if (skinned || uv)
      shape.onBeforeCompile = (draft) => (draft.vertex &&= host.fillAttributes(draft.vertex, values));
    node.insert(this.root);
    this.#pieces.push(piece);
  }

  #rest(): void {
    this.#poses = structuredClone(this.#data.parts.map(({ pose }) => pose));
    this.#time = undefined;
    this.#place();
  }

  #place(): void {
    const placed = this.#placed;
    this.#data.parts.forEach(({ parent }, part) => {
      const { rotation, translation, scale } = this.#poses[part];
      mat4.fromRotationTranslationScale(placed[part], rotation, translation, scale);
      if (parent >= 0) mat4.multiply(placed[part], placed[parent], placed[part]);
    });
    for (const skeleton of this.#skeletons.values()) skeleton.update(placed);
    for (const piece of this.#pieces) {
      const { node, primitive, part, skeleton, morph } = piece;
      const shape = node.shape!;
      morph?.(this.#poses[part].weights);
      if (skeleton) shape.geometry!.bounds = skeleton.boundsOf(primitive);
      if (skeleton && skeleton.mirrors(primitive) !== piece.mirrored) {
        piece.mirrored = !piece.mirrored;
        shape.cull = OTHER_SIDE[shape.cull];
        node.restructure();
      }
      node.move();
    }
  }
}
