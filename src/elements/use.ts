import { Mirror } from '../scene/mirror.js';
import { refuse } from '../values/text.js';
import { attribute } from './base/attribute.js';
import type { GlContainer } from './base/container.js';
import { isContainer } from './base/flat-tree.js';
import { GlNode } from './base/node.js';
import { describe } from './base/problems.js';
import { followElement, isId, parseReference, type Reference } from './sources/reference.js';

function parseHref(value: unknown): Reference | undefined {
  const reference = parseReference(value);
  return typeof reference === 'string' && !isId(reference) ? refuse(value, 'is not a #id') : reference;
}

/**
 * Draws another tag and all that is inside it again, under this one's transform, shaders and camera.
 *
 * @tag gl-use
 */
export class GlUse extends GlNode {
  /** The `#id` of the tag to draw. It is drawn here even while it is hidden. */
  @attribute(parseHref) href: Reference | undefined;

  readonly #mirror = new Mirror(this, () => this.requestUpdate());

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (!this.scene) this.#mirror.sync();
  }

  protected override build(): void {
    const mirror = this.#mirror;
    const source = this.follow<Element>('href', this.href, (task) =>
      followElement(task, this.href!, (element, task) => task.publish(element)),
    );
    super.build();
    if (!mirror.root.parent) mirror.root.insert(this.node);
    let problem: Error | undefined;
    try {
      const node = source && isContainer(source) && source.scene ? source.node : undefined;
      mirror.sync(node, this.scene!.stage);
      if (source && !node) throw new Error(`${describe(source)} is not a shape or group inside a <gl-scene>`);
    } catch (error) {
      problem = error as Error;
    }
    this.report('source', problem);
  }
}
