// The code that makes textures, samplers, renderbuffers and framebuffers.
import type { TypedArray } from '../../../core/scene/types.js';
import { constantName, constants } from '../trace/constants.js';
import type {
  Command,
  FramebufferObject,
  GlObject,
  RenderbufferObject,
  SamplerObject,
  TextureObject,
  TextureUnit,
  Upload,
} from '../trace/objects.js';
import { findPurposes, type Purpose } from '../trace/tags.js';
import { heading } from './listing.js';
import { withoutPrefix } from './setup-geometry.js';
import type { Declaring, Setup } from './setup.js';

export class TextureWriter {
  readonly purposes: Map<GlObject, Purpose>;
  /** Whether some texture is read in more than one way, which takes sampler objects. */
  readonly usesSamplers: boolean;
  readonly #setup: Setup;
  readonly #samplers = new Map<TextureObject, Set<SamplerObject | undefined>>();
  /** The settings of `pixelStorei` at this point of the listing. */
  readonly #unpack: Map<number, unknown>;

  constructor(setup: Setup, commands: readonly Command[]) {
    const gl = constants();
    this.#setup = setup;
    this.purposes = findPurposes(commands);
    this.#unpack = new Map<number, unknown>([
      [gl.UNPACK_FLIP_Y_WEBGL, false],
      [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false],
      [gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.BROWSER_DEFAULT_WEBGL],
      [gl.UNPACK_ALIGNMENT, 4],
    ]);
    for (const { texture, sampler, name } of commands.flatMap(({ textures }) => textures))
      if (texture && name)
        this.#samplers.set(texture, (this.#samplers.get(texture) ?? new Set()).add(sampler));
    this.usesSamplers = [...this.#samplers.values()].some(({ size }) => size > 1);
  }

  /** The sampler object that a unit needs. A texture that is read in one way has those settings as its own. */
  samplerFor({ texture, sampler }: TextureUnit): SamplerObject | undefined {
    return texture && this.#samplers.get(texture)!.size > 1 ? sampler : undefined;
  }

  write(
    object: TextureObject | SamplerObject | RenderbufferObject | FramebufferObject,
    declaring: Declaring,
  ): string {
    const setup = this.#setup;
    const { listing } = setup;
    const { lines, keyword, role } = declaring;
    const purpose = this.purposes.get(object.kind === 'framebuffer' ? object.attachments[0] : object);
    const element = purpose ? purpose.element : declaring.element;
    const stem =
      purpose && !element
        ? (purpose.sampler ?? 'extra')
        : `${listing.stem(element)} ${purpose ? '' : withoutPrefix(role)}`;
    const name = listing.name(stem.replace(/texture\d*\s*$/i, ''), object.kind);
    const what = purpose ? `a ${object.kind} to draw into` : `a ${object.kind}${role && ` for ${role}`}`;
    if (element) declaring.users.add(element);
    if (!lines.length)
      lines.push(heading(element, element || !purpose?.sampler ? what : `${what}, for ${purpose.sampler}`));
    const create = `${keyword} ${name} = gl.create${object.kind.replace(/./, (first) => first.toUpperCase())}();`;
    if (object.kind === 'texture') this.#writeTexture(object, name, create, declaring);
    else if (object.kind === 'renderbuffer') {
      const { name: method, args } = object.storage;
      const isPlain = method.endsWith('Multisample') && !args[1];
      const storage = isPlain ? { name: 'renderbufferStorage', args: args.toSpliced(1, 1) } : object.storage;
      lines.push(create, `gl.bindRenderbuffer(gl.RENDERBUFFER, ${name});`, setup.text(storage));
    } else if (object.kind === 'sampler') {
      lines.push(create);
      for (const each of object.parameters)
        lines.push(setup.text({ name: 'samplerParameteri', args: [{}, ...each] }, () => name));
    } else {
      const calls = object.setup.map((call) =>
        setup.text(call, (image) => setup.nameOf(image as GlObject, element, '', lines)),
      );
      lines.push(create, `gl.bindFramebuffer(gl.FRAMEBUFFER, ${name});`, ...calls);
    }
    return name;
  }

  #writeTexture(texture: TextureObject, name: string, create: string, { lines, users }: Declaring): void {
    const setup = this.#setup;
    const { listing } = setup;
    const { target, uploads } = texture;
    const base = name.replace(/Texture(\d*)$/, '$1');
    const code = [create, `gl.bindTexture(gl.${constantName(target)}, ${name});`];
    for (const upload of uploads) {
      const print = (value: object): string => {
        if (ArrayBuffer.isView(value)) return listing.array(value as TypedArray, 4, base, users);
        const id = listing.name(base, 'image');
        listing.pictures.push({ id, upload, users });
        lines.push(`const ${id} = document.getElementById('${id}');`, `await ${id}.decode();`);
        return id;
      };
      code.push(...this.#unpackFor(upload), setup.text(upload, print));
    }
    const samplers = [...(this.#samplers.get(texture) ?? [])];
    const parameters = (samplers.length === 1 && samplers[0]?.parameters) || texture.parameters;
    for (const each of parameters) code.push(setup.text({ name: 'texParameteri', args: [target, ...each] }));
    if (texture.varies) listing.notes.add('Textures that the scene uploads again in each frame are frozen.');
    lines.push(...code);
  }

  /** The calls of `pixelStorei` that an upload needs. */
  #unpackFor({ args, unpack }: Upload): string[] {
    const gl = constants();
    const data = args.find((arg) => arg && typeof arg === 'object');
    const isArray = ArrayBuffer.isView(data);
    const wanted = new Map(data ? unpack : []);
    // The page's picture is never a bitmap, for which WebGL ignores these.
    if (data instanceof ImageBitmap)
      wanted.set(gl.UNPACK_FLIP_Y_WEBGL, false).set(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    if (isArray) wanted.delete(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL);
    const fillsWords =
      (data as TypedArray | undefined)?.BYTES_PER_ELEMENT === 4 ||
      (args.includes(gl.RGBA) && data instanceof Uint8Array);
    if (!isArray || fillsWords) wanted.delete(gl.UNPACK_ALIGNMENT);
    return [...wanted].flatMap(([setting, value]) => {
      if (Number(this.#unpack.get(setting)) === Number(value)) return [];
      this.#unpack.set(setting, value);
      return this.#setup.text({ name: 'pixelStorei', args: [setting, value] });
    });
  }
}
