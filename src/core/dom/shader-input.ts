import type { ShaderSource } from '../scene/material-overrides.js';
import type { GlElement } from './element.js';
import { isContainer } from './flat-tree.js';
import { shaderLoader, spelling } from './hooks.js';
import type { Reference } from './reference.js';

export const SHADER_KINDS = ['vertex', 'fragment', 'common'] as const;
export type ShaderKind = (typeof SHADER_KINDS)[number];

/** What the child of each kind holds, as a URL or source; under `any`, the first that names no kind. */
export type ShaderChildren = Partial<Record<ShaderKind | 'any', string>>;

const TOPICS = { vertex: 'vertex shader', fragment: 'fragment shader', common: 'common shader' };

/** The URL or source that an element holds. */
export function readHolder(holder: Element): string | undefined {
  const src = holder.localName === 'script' && holder.getAttribute('src');
  const text = (holder as Partial<HTMLTextAreaElement>).value ?? holder.textContent;
  // The line end marks it as source.
  return src || (text.trim() ? text + '\n' : undefined);
}

function kindOfHolder(holder: Element, owner: GlElement): ShaderKind | 'any' {
  const type = holder.getAttribute('type') ?? '';
  const kind = (
    holder.slot ||
    (/vertex|fragment|common/i.exec(type)?.[0] ?? 'any')
  ).toLowerCase() as ShaderKind;
  if (!SHADER_KINDS.includes(kind) && (holder.slot || type.length > 'x-shader'.length))
    spelling.use((feature) => feature.checkShaderHolder(owner, holder));
  return kind;
}

export function findShaderChildren(
  owner: GlElement,
  parent: Element = owner,
  found: ShaderChildren = {},
): ShaderChildren {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (isContainer(child)) continue;
    if (child.localName === 'script' || child.localName === 'pre')
      found[kindOfHolder(child, owner)] ??= readHolder(child);
    else if (child.slot !== 'overlay') findShaderChildren(owner, child, found);
  }
  return found;
}

/** The current text of one of an element's shaders, if it has that shader. */
export function followShader(
  element: GlElement,
  kind: ShaderKind,
  reference: Reference | undefined,
): ShaderSource | undefined {
  const source = element.follow<ShaderSource>(TOPICS[kind], reference, (task) =>
    task.use(shaderLoader, (loader) => loader.follow(task, reference!)),
  );
  return source ?? (reference ? { owner: element } : undefined);
}
