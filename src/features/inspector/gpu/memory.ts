// Adds up what a context's objects hold, from the calls that allocate it. A driver may round up, and adds its own.
import type { Gl } from '../../../core/gl/gpu.js';
import { uploadedBy } from '../../export/trace/buffers.js';
import { constantName } from '../../export/trace/constants.js';
import type { Call } from '../../export/trace/intercept.js';
import { allocationOf, bindingTarget } from '../../export/trace/textures.js';

export type Kind = 'buffers' | 'textures' | 'renderbuffers';

function bytesPerTexel(format: number): number {
  const name = constantName(format);
  // Only extensions name the compressed formats, which take at most a byte.
  if (!name) return 1;
  const [, channels, bits = 8] =
    /^(RGBA|RGB|RG|R|LUMINANCE_ALPHA|LUMINANCE|ALPHA)(8|16|32)?(?:F|U?I)?$/.exec(name) ?? [];
  if (!channels) return 4;
  return ((channels[0] === 'R' ? channels.length : channels.split('_').length) * +bits) / 8;
}

export class Memory {
  /** By object: its kind, and the bytes of each of its parts, such as faces and levels. */
  readonly #objects = new Map<unknown, { kind: Kind; format: number; parts: Map<string, number> }>();

  bytesIn(kind: Kind): number {
    const parts = [...this.#objects.values()].flatMap((each) =>
      each.kind === kind ? [...each.parts.values()] : [],
    );
    return Math.round(parts.reduce((sum, bytes) => sum + bytes, 0));
  }

  /** Call after the call. Returns how many bytes it uploaded. Scenes may share a context, so `isOwn` tells whose it is. */
  note(gl: Gl, call: Call, isOwn: boolean): number {
    const { name } = call;
    const args = call.args as number[];
    if (name.startsWith('delete')) this.#objects.delete(args[0]);
    if (isOwn && name.startsWith('compressed')) return (call.args.at(-1) as Uint8Array).byteLength;
    if (!isOwn || !/^(buffer|tex(Image|SubImage|Storage)|renderbufferStorage|generateMipmap)/.test(name))
      return 0;
    const kind = name.startsWith('buffer')
      ? 'buffers'
      : name.startsWith('render')
        ? 'renderbuffers'
        : 'textures';
    const target = constantName(bindingTarget(args[0]))!;
    const binding = kind === 'textures' ? target.replace('_', '_BINDING_') : `${target}_BINDING`;
    const handle: unknown = gl.getParameter(gl[binding as 'ARRAY_BUFFER_BINDING']);
    const object =
      this.#objects.get(handle) ??
      this.#objects.set(handle, { kind, format: 0, parts: new Map() }).get(handle)!;
    const { parts } = object;
    if (kind === 'buffers') {
      const uploaded = call.args.some(ArrayBuffer.isView) ? uploadedBy(call).byteLength : 0;
      if (name === 'bufferData') parts.set('', uploaded || +args[1]);
      return uploaded;
    }
    if (kind === 'renderbuffers') {
      const [format, width, height] = args.slice(-3);
      parts.set('', bytesPerTexel(format) * width * height * ((args.length > 4 && args[1]) || 1));
    } else if (name === 'generateMipmap') {
      parts.delete('mipmaps');
      parts.set('mipmaps', [...parts.values()].reduce((sum, bytes) => sum + bytes, 0) / 3);
    } else if (name.startsWith('texSub')) {
      const size = name.endsWith('3D') ? args[5] * args[6] * args[7] : args[4] * args[5];
      return bytesPerTexel(object.format) * size;
    } else {
      const [format, width, height, depth] = allocationOf(call);
      const isStorage = name.includes('Storage');
      const whole = isStorage ? (args[1] > 1 ? 4 / 3 : 1) * (target.includes('CUBE') ? 6 : 1) : 1;
      const bytes = bytesPerTexel((object.format = format)) * width * height * depth * whole;
      parts.set(`${args[0]} ${args[1]}`, bytes);
      return isStorage || call.args.at(-1) === null ? 0 : bytes;
    }
    return 0;
  }
}
