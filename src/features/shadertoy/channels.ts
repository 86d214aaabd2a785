import type { GlElement } from '../../core/dom/element.js';
import type { Texture, TextureSource } from '../../core/scene/texture-source.js';
import { standInFor } from './stand-ins.js';
import type { Toy, ToyInput, ToyPass } from './read-export.js';

const bare = (name = ''): string => name.toLowerCase().replace(/\W/g, '');

const isMedia = ({ type }: ToyInput): boolean => type !== 'buffer' && type !== 'keyboard';

/** The author's texture for an input that was a picture or a sound on the site. */
function givenFor(
  toy: Toy,
  pass: ToyPass,
  input: ToyInput,
  textures: readonly Texture[],
): Texture | undefined {
  const named = (name: string): Texture | undefined =>
    textures.find((each) => bare(each.name) === bare(name));
  // Unnamed textures go to the different media in turn, the image's first.
  const media = toy.passes
    .toReversed()
    .flatMap(({ inputs }) => inputs.filter(isMedia).sort((a, b) => a.name.localeCompare(b.name)));
  const index = [...new Set(media.map((each) => each.source || each))].indexOf(input.source || input);
  return named(pass.name + input.name) ?? named(input.name) ?? textures.filter(({ name }) => !name)[index];
}

/** The textures of one tab's channels. `textures` are the author's, and those of the buffers. */
export function channelsOf(
  element: GlElement,
  toy: Toy,
  pass: ToyPass,
  textures: readonly Texture[],
  keys: TextureSource | undefined,
): Texture[] {
  const missing = toy.passes.flatMap((each) =>
    each.inputs.flatMap((input) =>
      isMedia(input) && !givenFor(toy, each, input, textures)
        ? `${input.name} of ${each.name} (${input.type})`
        : [],
    ),
  );
  if (missing.length)
    element.warn(
      `has stand-ins for Shadertoy's own media, in ${missing.join(', ')}; give it a child such as <gl-texture name="${missing[0].split(' ')[0]}" src="…">`,
    );
  return pass.inputs.map((input) => {
    const { name, type, source, sampling } = input;
    if (type === 'keyboard') return { name, source: keys, sampling };
    if (type === 'buffer')
      return {
        name,
        source: source ? textures.find((each) => each.name === source)?.source : undefined,
        sampling,
      };
    const given = givenFor(toy, pass, input, textures);
    if (!given)
      return {
        name,
        source: standInFor(input),
        sampling: type === 'cubemap' ? { ...sampling, flipY: false } : sampling,
      };
    const own = Object.entries(given.sampling).filter(([, value]) => value !== undefined);
    // A pass or data has its first row at the bottom already.
    const flipY = sampling.flipY && (type === 'cubemap' || !!given.source?.topFirst);
    return { ...given, name, sampling: { ...sampling, flipY, ...Object.fromEntries(own) } };
  });
}
