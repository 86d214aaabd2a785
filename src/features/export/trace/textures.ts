import type { TypedArray } from '../../../core/scene/types.js';
import { constants } from './constants.js';
import type { Call } from './intercept.js';
import type {
  ActiveUniform,
  FramebufferObject,
  RenderbufferObject,
  SamplerObject,
  TextureObject,
  TextureUnit,
} from './objects.js';

type Image = TextureObject | RenderbufferObject;

export function sizeOfPicture(picture: TexImageSource): [number, number] {
  const { videoWidth, videoHeight, naturalWidth, naturalHeight, width, height } =
    picture as HTMLVideoElement & HTMLImageElement;
  return [videoWidth || naturalWidth || width, videoHeight || naturalHeight || height];
}

/** The internal format, width, height and depth that a call of `texImage` or `texStorage` allocates. */
export function allocationOf({ name, args }: Call): number[] {
  const size = typeof args[5] === 'object' ? sizeOfPicture(args[5] as TexImageSource) : args.slice(3, 5);
  return [args[2], ...size, name.endsWith('3D') ? args[5] : 1] as number[];
}

/** The target that a texture is bound to, given one that may be a face of a cube map. */
export function bindingTarget(target: number): number {
  const gl = constants();
  const isFace = target >= gl.TEXTURE_CUBE_MAP_POSITIVE_X && target <= gl.TEXTURE_CUBE_MAP_NEGATIVE_Z;
  return isFace ? gl.TEXTURE_CUBE_MAP : target;
}

function targetOfSampler(type: string): number {
  const gl = constants();
  if (type.includes('Cube')) return gl.TEXTURE_CUBE_MAP;
  return type.includes('3D') ? gl.TEXTURE_3D : type.includes('Array') ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
}

/** Follows a context's textures, samplers, renderbuffers and framebuffers. */
export class TextureRecorder {
  /** Once set, an upload to a texture that has had one only marks it as varying. */
  frozen = false;
  readonly #objects = new Map<unknown, Image | SamplerObject>();
  /** By unit and target. */
  readonly #bound = new Map<string, TextureObject | undefined>();
  readonly #samplers: (SamplerObject | undefined)[] = [];
  /** By handle: the calls that arrange it, by what each sets. */
  readonly #framebuffers = new Map<unknown, Map<unknown, Call>>();
  readonly #arrangements = new Map<string, FramebufferObject>();
  readonly #ids = new Map<unknown, number>();
  #unit = 0;
  #unpack = new Map<number, unknown>();
  #renderbuffer: RenderbufferObject | undefined;
  #drawn: unknown = null;
  #read: unknown = null;

  get target(): FramebufferObject | null {
    return this.#arrangementOf(this.#drawn);
  }

  get source(): FramebufferObject | null {
    return this.#arrangementOf(this.#read);
  }

  /** What a call that names this target acts on. */
  activeUnit(face: number): TextureUnit {
    const target = bindingTarget(face);
    return { unit: this.#unit, target, name: '', texture: this.#bound.get(`${this.#unit} ${target}`) };
  }

  /** The units that a program's samplers read. */
  unitsOf(uniforms: ActiveUniform[], values: (readonly number[])[]): TextureUnit[] {
    return uniforms.flatMap(({ name, type }, index) => {
      if (!type.name.includes('sampler')) return [];
      const target = targetOfSampler(type.name);
      return values[index].map((unit) => {
        return {
          unit,
          target,
          name,
          texture: this.#bound.get(`${unit} ${target}`),
          sampler: this.#samplers[unit],
        };
      });
    });
  }

  note(call: Call, result: unknown): void {
    const gl = constants();
    const { name, args } = call;
    const [first, second, third] = args as number[];
    const handle = result as WebGLTexture;
    const parameters = new Map<number, number>();
    if (name === 'createTexture') {
      const texture = { handle, target: 0, width: 0, height: 0, format: 0, uploads: [], parameters };
      this.#objects.set(handle, { kind: 'texture', ...texture });
    } else if (name === 'createSampler') this.#objects.set(handle, { kind: 'sampler', handle, parameters });
    else if (name === 'createRenderbuffer')
      this.#objects.set(handle, { kind: 'renderbuffer', handle, storage: call });
    else if (name === 'createFramebuffer') this.#framebuffers.set(handle, new Map());
    else if (name === 'activeTexture') this.#unit = first - gl.TEXTURE0;
    else if (name === 'pixelStorei') this.#unpack = new Map(this.#unpack).set(first, second);
    else if (name === 'bindSampler') this.#samplers[first] = this.#objects.get(second) as SamplerObject;
    else if (name === 'bindRenderbuffer')
      this.#renderbuffer = this.#objects.get(second) as RenderbufferObject;
    else if (name === 'bindTexture') {
      const texture = this.#objects.get(second) as TextureObject | undefined;
      this.#bound.set(`${this.#unit} ${first}`, texture && Object.assign(texture, { target: first }));
    } else if (name === 'bindFramebuffer') {
      if (first !== gl.READ_FRAMEBUFFER) this.#drawn = second;
      if (first !== gl.DRAW_FRAMEBUFFER) this.#read = second;
    } else if (name.startsWith('samplerParameter'))
      (this.#objects.get(first) as SamplerObject).parameters.set(second, third);
    else if (name.startsWith('texParameter')) this.activeUnit(first).texture!.parameters.set(second, third);
    else if (name.startsWith('renderbufferStorage')) this.#renderbuffer!.storage = call;
    else if (/^(framebuffer|drawBuffers|readBuffer)/.test(name)) this.#arrange(call);
    else if (/^(tex(Image|SubImage|Storage)|generateMipmap|copyTex)/.test(name)) this.#upload(call);
  }

  #upload(call: Call): void {
    const { name } = call;
    const texture = this.activeUnit(call.args[0] as number).texture!;
    if (name.startsWith('copyTex')) texture.drawnInto = true;
    if (texture.drawnInto && !name.startsWith('tex')) return;
    if (this.frozen && texture.uploads.length) return void (texture.varies = true);
    const args = call.args.map((arg) => (ArrayBuffer.isView(arg) ? (arg as TypedArray).slice() : arg));
    if (/^tex(Image|Storage)/.test(name)) {
      if (name.includes('Storage') || !args[1])
        [texture.format, texture.width, texture.height] = allocationOf(call);
      texture.uploads = texture.uploads.filter((old) => old.args[0] !== args[0] || old.args[1] !== args[1]);
    }
    texture.uploads.push({ name, args, unpack: this.#unpack });
  }

  #arrange({ name, args }: Call): void {
    const gl = constants();
    const attaches = name.startsWith('framebuffer');
    const reads = name === 'readBuffer' || args[0] === gl.READ_FRAMEBUFFER;
    const setup = this.#framebuffers.get(reads ? this.#read : this.#drawn);
    const resolved = args.map((arg, index) =>
      attaches && !index ? gl.FRAMEBUFFER : (this.#objects.get(arg) ?? arg),
    );
    const key = attaches ? args[1] : name;
    if (resolved.includes(null) || (!attaches && `${args[0]}` === `${gl.COLOR_ATTACHMENT0}`))
      setup?.delete(key);
    else setup?.set(key, { name, args: resolved });
    for (const image of resolved as Image[]) if (image?.kind === 'texture') image.drawnInto = true;
  }

  #arrangementOf(handle: unknown): FramebufferObject | null {
    if (!handle) return null;
    const setup = [...this.#framebuffers.get(handle)!.values()];
    const attachments = setup.flatMap(({ args }) => (args as Image[]).filter(({ kind }) => kind));
    for (const image of attachments) if (!this.#ids.has(image)) this.#ids.set(image, this.#ids.size);
    const key = setup.map(({ args }) => args.map((arg) => this.#ids.get(arg) ?? arg)).join(';');
    if (!this.#arrangements.has(key))
      this.#arrangements.set(key, { kind: 'framebuffer', setup, attachments });
    return this.#arrangements.get(key)!;
  }
}
