import type { ShaderCode } from '../../core/scene/material-overrides.js';
import type { Sampling } from '../../core/scene/texture-source.js';
import { idOf } from '../../core/scene/types.js';
import { joinShaderTexts, readShaderText } from '../glsl/text.js';

interface JsonInput {
  channel: number | string;
  id: number | string;
  type?: string;
  ctype?: string;
  filepath?: string;
  src?: string;
  sampler?: { filter?: string; wrap?: string; vflip?: string | boolean };
}

interface JsonPass {
  type?: string;
  name?: string;
  code: string;
  inputs?: JsonInput[];
  outputs?: { id: number | string }[];
}

export interface ToyInput {
  /** The sampler, such as `iChannel0`. */
  name: string;
  type: string;
  /** For a buffer, the sampler of its tab, if there is one; otherwise the file on the site. */
  source: string | undefined;
  sampling: Sampling;
}

export interface ToyPass {
  name: string;
  /** What its picture is known as. It is new for each export, so that no buffer starts with another's contents. */
  sampler: string;
  /** With the Common tab before it. */
  text: ShaderCode;
  inputs: ToyInput[];
}

export interface Toy {
  /** In the order of drawing, so the image is the last. */
  passes: ToyPass[];
  /** What the file holds that is not drawn. */
  skipped: string[];
}

/** The site has four. Each is two float textures as large as the scene. */
const MAX_BUFFERS = 16;

const listOf = <T>(list: T[] | undefined): T[] => (Array.isArray(list) ? list.filter(Boolean) : []);

/** Throws if the text is not an export. */
export function readExport({ code, lines }: ShaderCode): Toy {
  const file = lines[0]?.file?.replace(/^(data|blob):.*/s, '');
  const refuse = (cause: string): never => {
    throw new Error(`${file || 'the text'} is not a Shadertoy export: ${cause}`);
  };
  let json;
  try {
    // Reading it as a shader made line ends of separators that JSON allows in strings.
    json = JSON.parse(code.replaceAll('\n', ' '));
  } catch (error) {
    refuse(`it is not valid JSON (${(error as Error).message})`);
  }
  const [first, ...others] = [json?.shaders ?? json].flat();
  const tabs = listOf<JsonPass>((first?.Shader ?? first)?.renderpass);
  if (!tabs.length) refuse('it has no "renderpass" list');
  if (tabs.some(({ code }) => typeof code !== 'string')) refuse('one of its passes has no "code"');
  const ofType = (...types: string[]): JsonPass[] =>
    tabs.filter(({ type = 'image' }) => types.includes(type));
  const nameOf = ({ name, type = 'image' }: JsonPass): string =>
    `${name || type}`.replace(/^Buf /, 'Buffer ');
  const textOf = (tab: JsonPass): ShaderCode =>
    readShaderText(tab.code, nameOf(tab) + (file ? ` in ${file}` : ''));
  const buffers = ofType('buffer').sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const samplerOf = (tab: JsonPass): string => `${nameOf(tab)} (${idOf(tab)})`;
  if (buffers.length > MAX_BUFFERS) throw new Error(`its buffers are over the limit of ${MAX_BUFFERS}`);
  const image = ofType('image')[0] ?? refuse('it has no Image tab');
  const common = ofType('common').map(textOf);

  const readInput = ({
    channel,
    id,
    ctype,
    type = `${ctype}`,
    src,
    filepath = src,
    sampler,
  }: JsonInput): ToyInput => {
    const buffer = buffers.find(({ outputs }) => `${listOf(outputs)[0]?.id}` === `${id}`);
    const magFilter = sampler?.filter === 'nearest' ? 'nearest' : 'linear';
    const wrap = sampler?.wrap === 'repeat' ? 'repeat' : 'clamp';
    return {
      name: `iChannel${channel}`,
      type,
      source: type === 'buffer' ? buffer && samplerOf(buffer) : filepath,
      sampling: {
        minFilter: sampler?.filter === 'mipmap' ? 'linear-mipmap-linear' : magFilter,
        magFilter,
        wrapS: wrap,
        wrapT: wrap,
        wrapR: wrap,
        // The site flips only pictures, whatever the others say.
        flipY: /^(texture|cubemap|video|webcam)$/.test(type) && `${sampler?.vflip}` === 'true',
      },
    };
  };
  return {
    passes: [...buffers, image].map((tab) => ({
      name: nameOf(tab),
      sampler: samplerOf(tab),
      text: joinShaderTexts(...common, textOf(tab)),
      inputs: listOf(tab.inputs).map(readInput),
    })),
    skipped: [
      ...ofType('sound', 'cubemap').map((tab) => `the ${nameOf(tab)} tab`),
      ...(others.length ? ['all but the first shader'] : []),
    ],
  };
}
