import { mat4 } from 'gl-matrix';
import type { StateChange } from '../../core/gl/state.js';
import { IDENTITY, newMatrix, type Matrix } from '../../core/scene/matrix.js';
import { SceneNode } from '../../core/scene/node.js';
import { Shape } from '../../core/scene/shape.js';
import type { Owner } from '../../core/scene/types.js';
import { fillAttributes } from '../glsl/fill-attributes.js';
import { chooseClips, sample } from './animation.js';
import { baseUv, materialChunk } from './material-chunk.js';
import { makeMorpher } from './morphing.js';
import { jointSets, POSED_ATTRIBUTES, Skeleton } from './skinning.js';
import type { Clip, ModelData, Pose, Primitive, Skin } from './types.js';

/** Swaps the culled side under a transform that mirrors, as glTF says. */
const CULL_BY_OUTSIDE: StateChange = {
  apply(gpu, state, { node }) {
    if (state.cull !== 'none' && mat4.determinant(node.world) < 0)
      gpu.setState({ ...state, cull: OTHER_SIDE[state.cull] });
  },
};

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

  constructor(data: ModelData, owner: Owner) {
    this.#data = data;
    this.root = new SceneNode(owner);
    this.#placed = data.parts.map(newMatrix);
    data.parts.forEach(({ primitives }, part) => {
      for (const primitive of primitives) this.#addPiece(owner, primitive, part);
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

  /** Puts its nodes into a scene, under a parent. */
  attach(parent: SceneNode): void {
    this.root.insert(parent);
    this.#pieces.forEach(({ node }, index) => node.insert(this.root, this.#pieces[index - 1]?.node ?? null));
  }

  /** Lays what a tag's attributes say over the file's materials. */
  applyOverrides({ state, surface }: Shape): void {
    for (const { node, primitive, mirrored } of this.#pieces) {
      const { singleSided, unlit, roughness, metalness, emissive } = primitive.material;
      const cull = state.cull ?? (singleSided ? 'back' : 'none');
      node.shape!.state = { ...state, cull: mirrored ? OTHER_SIDE[cull] : cull };
      node.shape!.surface = {
        unlit: surface.unlit || unlit,
        roughness: surface.roughness ?? roughness,
        metalness: surface.metalness ?? metalness,
        emissive: surface.emissive ?? emissive,
      };
      node.restructure();
    }
  }

  /** Multiplies each material's colour and opacity by a node's. */
  tint(source: SceneNode): void {
    const tint = source.hasColor ? source.color : null;
    for (const { node, primitive } of this.#pieces) {
      const { color, alphaMode } = primitive.material;
      node.setColor(
        color?.map((part, i) => (i < 3 || alphaMode === 'BLEND' ? part : 1) * (tint?.[i] ?? 1)) ?? tint,
      );
      node.opacity = source.opacity;
    }
  }

  #addPiece(owner: Owner, primitive: Primitive, part: number): void {
    const node = new SceneNode(owner);
    const { skin } = this.#data.parts[part];
    const { material, targets } = primitive;
    const piece: Piece = { node, primitive, part, mirrored: false };
    const skinned = skin && jointSets(primitive.geometry).length > 0;
    // What deforms has bounds of its own.
    const geometry = skinned || targets ? { ...primitive.geometry } : primitive.geometry;
    const shape = (node.shape = new Shape());
    shape.geometry = geometry;
    shape.chunks = [materialChunk(primitive, () => piece.mirrored)];
    if (material.alphaMode === 'BLEND') shape.transparency = 'anywhere';
    if (material.maps.base) node.overrides = { textures: [material.maps.base.texture] };
    if (targets) piece.morph = makeMorpher(primitive, geometry);
    if (skinned) {
      if (!this.#skeletons.has(skin)) this.#skeletons.set(skin, new Skeleton(skin));
      piece.skeleton = this.#skeletons.get(skin)!;
      shape.chunks = [piece.skeleton.chunkFor(geometry), ...shape.chunks];
    }
    const uv = baseUv(material.maps.base);
    const values = { ...(skinned && POSED_ATTRIBUTES), uv: uv && `vec4(${uv}, 0, 1)` };
    shape.onBeforeCompile = (draft) => {
      draft.stateChanges = [...draft.stateChanges, CULL_BY_OUTSIDE];
      if (skinned || uv) draft.vertex &&= fillAttributes(draft.vertex, values);
    };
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
        shape.state = { ...shape.state, cull: OTHER_SIDE[shape.state.cull ?? 'none'] };
        node.restructure();
      }
      // A skinned mesh is placed by its joints, and has still moved.
      node.local = skeleton ? IDENTITY : placed[part];
    }
  }
}
