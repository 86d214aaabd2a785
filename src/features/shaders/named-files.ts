import type { GlContainer } from '../../core/dom/container.js';
import { followTexture, textureOf } from '../../core/dom/texture-input.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { parseShader } from '../glsl/parse.js';
import { has } from '../glsl/tokens.js';
import { PHOTO_OR_TILE } from './photo.js';

/** A comment whose first word is a picture or a video, after the end of a statement. */
const FILE = /^;[ \t]*\/\/[ \t]*(\S+\.(?:jpe?g|png|webp|avif|gif|svg|mp4|webm|ogv|mov)(?:\?\S*)?)(?!\S)/i;

/** By sampler, the files that comments name, as in `uniform sampler2D u_wood; // wood.png`. */
function findFiles(text: ShaderCode): Map<string, string> {
  const files = new Map<string, string>();
  for (const { name, prefix, suffix } of parseShader(text).variables) {
    const file = has(prefix, 'sampler2D') && FILE.exec(text.code.slice(suffix[0].start))?.[1];
    if (file) files.set(name.text, file);
  }
  return files;
}

/** Loads those files, for the samplers that nothing else feeds. */
export class NamedFiles {
  readonly #element: GlContainer;
  readonly #followed = new Set<string>();

  constructor(element: GlContainer) {
    this.#element = element;
  }

  /** `node` is the element's own, that of one of its buffers, or a copy. `assigned` are the samplers fed. */
  texturesFor(text: ShaderCode, node: SceneNode, assigned: Map<string, Texture>): Texture[] {
    const element = this.#element;
    const files = findFiles(text);
    const follow = (sampler: string, file?: string): Texture => {
      const picture = followTexture(element, `sampler ${sampler}`, file, () =>
        element.sceneNode.restructure(),
      );
      this.#followed[file ? 'add' : 'delete'](sampler);
      return textureOf(picture, PHOTO_OR_TILE, sampler);
    };
    // A <gl-use> may need a file that the element itself does not.
    const isUnwanted = (sampler: string): boolean =>
      !files.has(sampler) || (assigned.has(sampler) && !node.onChange);
    if (node === element.sceneNode)
      for (const sampler of this.#followed) if (isUnwanted(sampler)) follow(sampler);
    return [...files].flatMap(([sampler, file]) => (assigned.has(sampler) ? [] : follow(sampler, file)));
  }
}
