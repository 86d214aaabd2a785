import { mat4 } from 'gl-matrix';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import { SceneNode } from '../../core/scene/node.js';
import type { Shape } from '../../core/scene/shape.js';
import type { Owner } from '../../core/scene/types.js';
import { chooseClips, Player } from './animation.js';
import { lookOf, type MaterialEdit } from './look.js';
import { memo } from './memo.js';
import { createLight, poseLight } from './model-light.js';
import { Piece } from './piece.js';
import { jointSets, Skeleton } from './skinning.js';
import type { Clip, ModelData, NamedMaterial, Pose, Skin, Target } from './types.js';

/** What a `<gl-model>` and the tags in it say about its materials. */
export interface Style {
  node: SceneNode;
  shape: Shape;
  edits: MaterialEdit[];
  /** -1 for none. */
  variant: number;
}

/** One showing of a model. It works out the file's tree itself, and keeps a flat row of nodes under `root`. */
export class ModelInstance {
  readonly root: SceneNode;
  readonly player = new Player();
  readonly #data: ModelData;
  readonly #pieces: Piece[] = [];
  /** By part. */
  readonly #lights = new Map<number, SceneNode>();
  readonly #skeletons = new Map<Skin, Skeleton>();
  // For each part: its pose, its matrix in the model's space, and whether it and its ancestors are visible.
  readonly #poses: Pose[];
  readonly #placed: Matrix[];
  readonly #visible: boolean[] = [];
  #style!: Style;

  constructor(data: ModelData, owner: Owner) {
    this.#data = data;
    this.root = new SceneNode(owner);
    this.#poses = data.parts.map(this.player.poseOf);
    this.#placed = data.parts.map(newMatrix);
    const blinks = data.clips.some(({ channels }) => channels.some(({ path }) => path === 'visible'));
    const skeletons = this.#skeletons;
    data.parts.forEach(({ primitives, skin, light }, part) => {
      if (light) this.#lights.set(part, createLight(owner, light));
      for (const primitive of primitives) {
        const skinned = skin && jointSets(primitive.geometry).length > 0;
        if (skinned && !skeletons.has(skin)) skeletons.set(skin, new Skeleton(skin));
        this.#pieces.push(
          new Piece(owner, primitive, part, skinned ? skeletons.get(skin) : undefined, blinks),
        );
      }
    });
    this.#place();
  }

  /** Chooses what `seek` plays, or throws if there is no such animation. `fadeFor` gives the seconds of the fade. */
  play(wanted: string | undefined, fadeFor: (stops: boolean) => number): void {
    let clips: readonly Clip[] = [];
    try {
      clips = chooseClips(this.#data.clips, wanted);
    } finally {
      this.player.play(clips, fadeFor(!clips.length));
    }
  }

  seek(time: number): void {
    this.player.seek(time, () => {
      const materials = new Set<Target>();
      for (const { target } of this.player.moved.values()) if ('read' in target) materials.add(target);
      if (materials.size) this.#paint(this.#pieces.filter(({ source }) => materials.has(source)));
      this.#place();
    });
  }

  /** Gives each piece its material, and its place in the scene's tree. */
  setStyle(style: Style): void {
    const { root } = this;
    this.#style = style;
    if (!root.graph) {
      root.insert(style.node);
      for (const node of this.#lights.values()) node.insert(root, null);
    }
    for (const piece of this.#pieces) {
      const { material, variants } = piece.primitive;
      piece.source = variants?.[style.variant] ?? material;
      piece.node.shape!.names = {
        node: this.#data.parts[piece.part].name,
        material: piece.source.name || undefined,
      };
    }
    this.#paint(this.#pieces);
  }

  /** Follows the colour and opacity of the model's tag. */
  tint(): void {
    for (const piece of this.#pieces) piece.tint(this.#style.node);
  }

  /** A node's matrix in the model's space, or nothing while it is not visible. */
  matrixOf(part: number): Matrix | undefined {
    return this.#visible[part] ? this.#placed[part] : undefined;
  }

  remove(): void {
    this.root.remove();
    for (const { node } of this.#pieces) node.remove();
  }

  #paint(pieces: Piece[]): void {
    const { node: model, shape, edits } = this.#style;
    const looks = memo((source: NamedMaterial) => {
      const own = edits.filter(({ name = source.name }) => name === source.name);
      return lookOf(source.read(this.player.poseOf(source)), shape, own);
    });
    const lastChildren = new Map<SceneNode, SceneNode>();
    for (const piece of pieces) {
      const { node } = piece;
      const look = looks(piece.source);
      piece.setLook(look);
      piece.tint(model);
      // Under a <gl-material>'s node, it takes that tag's shaders, transform and `hidden`.
      const { parent = this.root } = look;
      if (node.parent !== parent) {
        node.remove();
        node.insert(parent, lastChildren.get(parent) ?? null);
      }
      lastChildren.set(parent, node);
    }
  }

  #place(): void {
    const [poses, placed, visible] = [this.#poses, this.#placed, this.#visible];
    this.#data.parts.forEach(({ parent }, part) => {
      const { rotation, translation, scale } = poses[part];
      mat4.fromRotationTranslationScale(placed[part], rotation, translation, scale);
      if (parent >= 0) mat4.multiply(placed[part], placed[parent], placed[part]);
      visible[part] = poses[part].visible[0] >= 0.5 && (parent < 0 || visible[parent]);
    });
    for (const skeleton of this.#skeletons.values()) skeleton.update(placed);
    for (const piece of this.#pieces) piece.place(placed[piece.part], poses[piece.part], visible[piece.part]);
    for (const [part, node] of this.#lights) {
      poseLight(node, placed[part], poses[part]);
      if (node.hidden !== visible[part]) continue;
      node.hidden = !visible[part];
      node.restructure();
    }
  }
}
