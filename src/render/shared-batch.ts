import type { Gpu } from '../gl/gpu.js';
import type { Geometry } from '../scene/geometry.js';
import { Drawable } from './drawable.js';
import type { Item } from './item.js';
import type { Linked } from './link.js';
import type { Plan } from './plan.js';
import { sharedStages } from './shared-shader.js';

/** A merged batch under an author's fragment shader. Its shapes are drawn one by one while it has no program. */
export class SharedBatch extends Drawable {
  members: readonly Item[] = [];
  /** The members that know their shader to be good. */
  #vouchedFor: readonly Item[] | undefined;

  constructor(gpu: Gpu, { node, look, sharing }: Item, geometry: Geometry) {
    super(gpu, node, { ...look! }, geometry, 'merged');
    this.look.stages = sharedStages(look!.stages!.fragment!, sharing!, () => this.members);
  }

  override pieces(): readonly Drawable[] | undefined {
    const { members } = this;
    if (!this.plan()) return members.map((member) => member.alone(this.gpu));
    if (members !== this.#vouchedFor)
      for (const { node, look } of members) node.lastGoodStages = look!.stages!;
    this.#vouchedFor = members;
    return undefined;
  }

  /** It has no stand-in and tells of no fault: its shapes do that, in the author's own text. */
  protected override choosePlan(linked: Linked | undefined, wanted: Plan | null): Plan | null {
    if (wanted) this.report(linked!);
    return wanted;
  }
}
