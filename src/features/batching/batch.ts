import type { Gpu } from '../../core/gl/gpu.js';
import type { Geometry } from '../../core/scene/geometry.js';
import { DrawCall } from '../../core/render/draw-call.js';
import type { RenderItem } from '../../core/render/render-item.js';
import type { LinkedProgram } from '../../core/render/linked-program.js';
import type { DrawBindings } from '../../core/render/draw-bindings.js';
import { sharedProgram } from './shared-shader.js';

/** A merged batch under an author's fragment shader. Its shapes are drawn one by one while it has no program. */
export class SharedBatch extends DrawCall {
  members: readonly RenderItem[] = [];
  /** The members that know their shader to be good. */
  #vouchedFor: readonly RenderItem[] | undefined;

  constructor(gpu: Gpu, { node, material, sharing }: RenderItem, geometry: Geometry) {
    super(gpu, node, { ...material! }, geometry, 'merged');
    this.material.program = sharedProgram(material!.program!.fragment!, sharing!, () => this.members);
  }

  override pieces(): readonly DrawCall[] | undefined {
    const { members } = this;
    if (!this.bindings()) return members.map((member) => member.alone(this.gpu));
    if (members !== this.#vouchedFor)
      for (const { node, material } of members) node.lastGoodProgram = material!.program!;
    this.#vouchedFor = members;
    return undefined;
  }

  /** It has no stand-in and tells of no fault: its shapes do that, in the author's own text. */
  protected override choosePlan(
    linked: LinkedProgram | undefined,
    wanted: DrawBindings | null,
  ): DrawBindings | null {
    if (wanted) this.report(linked!);
    return wanted;
  }
}
