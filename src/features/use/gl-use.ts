import { attribute } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { isContainer } from '../../core/dom/flat-tree.js';
import { followElement } from '../../core/dom/follow-element.js';
import { GlNode } from '../../core/dom/node.js';
import { describe } from '../../core/dom/problems.js';
import { isId, parseReference, type Reference } from '../../core/dom/reference.js';
import { refuse } from '../../core/values/text.js';
import { SubtreeInstance } from './subtree-instance.js';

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

  readonly #subtree = new SubtreeInstance(this, () => this.requestUpdate());

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (!this.scene) this.#subtree.sync();
  }

  protected override build(): void {
    const subtree = this.#subtree;
    const source = this.follow<Element>('href', this.href, (task) =>
      followElement(task, this.href!, (element, task) => task.publish(element)),
    );
    super.build();
    if (!subtree.root.parent) subtree.root.insert(this.sceneNode);
    let problem: Error | undefined;
    try {
      const node = source && isContainer(source) && source.scene ? source.sceneNode : undefined;
      subtree.sync(node, this.scene!.graph);
      if (source && !node) throw new Error(`${describe(source)} is not a shape or group inside a <gl-scene>`);
    } catch (error) {
      problem = error as Error;
    }
    this.report('source', problem);
  }
}
