// Ties what was recorded to the tags that caused it.
import type { UniformValue } from '../../../core/scene/material-overrides.js';
import type { SceneNode } from '../../../core/scene/node.js';
import { elementOf } from './capture.js';
import type { Command, GlObject } from './objects.js';

const MAX_VALUE_LENGTH = 32;
const MAX_TAG_LENGTH = 100;
/** These say nothing about what is drawn. */
const UNINTERESTING = /^(class|style|alt|slot|tabindex|role|title|gl-.*|data-.*|aria-.*|on.*)$/;

/** An element's start tag on one line, with long values cut short. */
export function startTag(element: Element): string {
  let text = `<${element.localName}`;
  for (const { name, value } of element.attributes) {
    if (UNINTERESTING.test(name)) continue;
    const short = value
      .slice(0, 8 * MAX_VALUE_LENGTH)
      .replace(/\s+/g, ' ')
      .trim();
    const cut = short.length > MAX_VALUE_LENGTH ? `${short.slice(0, MAX_VALUE_LENGTH - 8)}…` : short;
    const attribute = value ? ` ${name}="${cut}"` : ` ${name}`;
    if (text.length + attribute.length > MAX_TAG_LENGTH) return `${text} …>`;
    text += attribute;
  }
  return `${text}>`;
}

/** The value that an author gave a uniform, and the node that holds it. */
export function givenUniform(node: SceneNode, name: string): [UniformValue, SceneNode] | undefined {
  const keys = [name, /^\w*/.exec(name)![0]].flatMap((key) => [key, `~${key.toLowerCase()}`]);
  for (let holder: SceneNode | null = node; holder; holder = holder.inheritsFrom)
    for (const [key, value] of holder.overrides?.uniforms ?? [])
      if (keys.includes(key) || key.startsWith(`${name}[`)) return [value, holder];
  return undefined;
}

export interface Purpose {
  /** The pass or scene whose picture it holds. It is missing for what the library draws for its own use. */
  element?: Element;
  /** The first sampler that reads it, without the library's prefix. */
  sampler?: string;
}

/** What each texture and renderbuffer that is drawn into is for. */
export function findPurposes(commands: readonly Command[]): Map<GlObject, Purpose> {
  const purposes = new Map<GlObject, Purpose>();
  for (const { target, source, origin, textures } of commands) {
    // A copy serves the purpose of its original.
    const purpose = purposes.get(source?.attachments[0] as GlObject) ?? {};
    for (const image of target?.attachments ?? []) {
      if (source || !purposes.has(image)) purposes.set(image, purpose);
      if (origin && !origin.isVariant) purposes.get(image)!.element ??= elementOf(origin.pass.owner);
    }
    for (const { texture, name } of textures) {
      const read = texture && purposes.get(texture);
      if (read && name) read.sampler ??= name.replace(/^gle_/, '');
    }
  }
  return purposes;
}
