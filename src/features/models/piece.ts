import { mat4 } from 'gl-matrix';
import type { StateChange } from '../../core/gl/state.js';
import { IDENTITY, type Matrix } from '../../core/scene/matrix.js';
import { SceneNode } from '../../core/scene/node.js';
import { Shape, type StateDescriptor } from '../../core/scene/shape.js';
import type { Owner } from '../../core/scene/types.js';
import { fillAttributes } from '../glsl/fill-attributes.js';
import { applyMaterial, baseUv } from '../materials/apply.js';
import type { Material } from '../materials/types.js';
import { makeMorpher } from './morphing.js';
import { POSED_ATTRIBUTES, type Skeleton } from './skinning.js';
import type { NamedMaterial, Pose, Primitive } from './types.js';

const OTHER_SIDE = { back: 'front', front: 'back', none: 'none' } as const;

/** Swaps the culled side under a transform that mirrors, as glTF says. */
const CULL_BY_OUTSIDE: StateChange = {
  apply(gpu, state, { node }) {
    if (state.cull !== 'none' && mat4.determinant(node.world) < 0)
      gpu.setState({ ...state, cull: OTHER_SIDE[state.cull] });
  },
};

/** A file's material, with what the tags say laid over it. */
export interface Look {
  material: Material;
  state: StateDescriptor;
  /** Multiplies the opacity of the material. */
  opacity: number;
  /** The node of the last `<gl-material>` that has a say. */
  parent?: SceneNode;
}

/** One primitive, as one part places it. */
export class Piece {
  readonly node: SceneNode;
  /** The material that the variant gives it. */
  source: NamedMaterial;
  #look!: Look;
  /** Whether its joints mirror it. The renderer sees only the mirroring of nodes. */
  #mirrored = false;
  readonly #morph: ((weights: number[]) => void) | undefined;

  /** `blinks` tells whether an animation may hide it. */
  constructor(
    owner: Owner,
    readonly primitive: Primitive,
    readonly part: number,
    readonly skeleton: Skeleton | undefined,
    readonly blinks: boolean,
  ) {
    const shape = ((this.node = new SceneNode(owner)).shape = new Shape());
    const { targets } = primitive;
    const geometry = skeleton || targets || blinks ? { ...primitive.geometry } : primitive.geometry;
    this.source = primitive.material;
    this.#morph = targets && makeMorpher(primitive, geometry);
    shape.geometry = geometry;
    if (skeleton) shape.chunks = [skeleton.chunkFor(geometry)];
    shape.onBeforeCompile = (draft) => {
      const uv = baseUv(this.#look.material.baseMap);
      const values = { ...(skeleton && POSED_ATTRIBUTES), uv: uv && `vec4(${uv}, 0, 1)` };
      draft.stateChanges = [...draft.stateChanges, CULL_BY_OUTSIDE];
      if (skeleton || uv) draft.vertex &&= fillAttributes(draft.vertex, values);
    };
  }

  setLook(look: Look): void {
    this.#look = look;
    const { linearColors } = this.primitive;
    applyMaterial(this.node, look.material, { linearColors, mirrored: () => this.#mirrored });
    this.#setState();
  }

  /** Multiplies its material's colour and opacity by a node's. */
  tint(source: SceneNode): void {
    const tint = source.hasColor ? source.color : null;
    const { material, opacity } = this.#look;
    const blended = material.alphaMode === 'BLEND';
    this.node.setColor(
      material.color?.map((part, i) => (i < 3 || blended ? part : 1) * (tint?.[i] ?? 1)) ?? tint,
    );
    this.node.opacity = source.opacity * opacity;
  }

  place(matrix: Matrix, pose: Pose, visible: boolean): void {
    const { node, primitive, skeleton } = this;
    const geometry = node.shape!.geometry!;
    this.#morph?.(pose.weights.map((weight, i) => pose[`weights/${i}`]?.[0] ?? weight));
    if (skeleton) geometry.bounds = skeleton.boundsOf(primitive);
    if (skeleton && skeleton.mirrors(primitive) !== this.#mirrored) {
      this.#mirrored = !this.#mirrored;
      this.#setState();
    }
    // A skinned mesh is placed by its joints, and has still moved.
    node.local = skeleton ? IDENTITY : matrix;
    // Hiding the node would have a camera frame the model again at each blink.
    const count = visible ? primitive.geometry.count : 0;
    if (!this.blinks) node.hidden = !visible;
    else if (count !== geometry.count) {
      geometry.count = count;
      node.restructure();
    }
  }

  #setState(): void {
    const { material, state } = this.#look ?? {};
    if (!material) return;
    const { node } = this;
    const cull = state.cull ?? (material.singleSided ? 'back' : 'none');
    const next = { ...state, cull: this.#mirrored ? OTHER_SIDE[cull] : cull };
    if (JSON.stringify(next) === JSON.stringify(node.shape!.state)) return;
    node.shape!.state = next;
    node.restructure();
  }
}
