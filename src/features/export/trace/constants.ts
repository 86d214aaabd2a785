// WebGL's constants are plain numbers, so only the method and the position tell which name a number has.
import type { Call } from './intercept.js';

/** For the constants alone. It is a function, since there is no WebGL on a server. */
export const constants = (): WebGL2RenderingContext =>
  WebGL2RenderingContext as unknown as WebGL2RenderingContext;

/** A letter for each argument: `e` is a constant, `m` a draw mode, `f` a factor and `b` the bits of buffers. */
const SIGNATURES: [RegExp, string][] = [
  [/^(draw(Arrays|Elements)|beginTransformFeedback)/, 'm.e'],
  [/^(blendFunc|stencilOp)/, 'ffff'],
  [/^(blendEquation|hint|stencilFuncSeparate|renderbufferStorage$|copyBufferSubData)/, 'ee'],
  [/^(texParameter|framebufferRenderbuffer|framebufferTexture2D|getInternalformatParameter)/, 'eee'],
  [/^samplerParameter/, '.ee'],
  [/^(bufferData|texStorage|copyTexImage2D|renderbufferStorageMultisample)/, 'e.e'],
  [/^texImage2D/, 'e.e...ee'],
  [/^texImage3D/, 'e.e....ee'],
  [/^(t|compressedT)exSubImage2D/, 'e.....ee'],
  [/^texSubImage3D/, 'e.......ee'],
  [/^(vertexAttribI?Pointer|transformFeedbackVaryings)/, '..e'],
  [/^readPixels/, '....ee'],
  [/^blitFramebuffer/, '........be'],
  [/^clear$/, 'b'],
  [/^(framebufferTextureLayer|pixelStorei|invalidateFramebuffer)/, 'ee'],
  [/^(bind(?!Sampler|VertexArray)|(en|dis)able$|activeTexture|(cull|front)Face|depthFunc|stencilFunc$)/, 'e'],
  [
    /^(bufferSubData|copyTexSub|generateMipmap|readBuffer|drawBuffers|clearBuffer|createShader|fenceSync)/,
    'e',
  ],
];
const MODES = 'POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN'.split(' ');
const BITS = ['COLOR_BUFFER_BIT', 'DEPTH_BUFFER_BIT', 'STENCIL_BUFFER_BIT'] as const;
/** Smaller numbers are counts, or have several names. */
const FIRST_CONSTANT = 0x200;

let names: Map<unknown, string> | undefined;
const signatures = new Map<string, string>();

export function constantName(value: number): string | undefined {
  // A few targets have the same number as the query for what is bound to them.
  names ??= new Map(
    Object.entries(constants()).flatMap(([name, number]) =>
      name.endsWith('_BINDING') ? [] : [[number, name]],
    ),
  );
  return value < FIRST_CONSTANT ? undefined : names.get(value);
}

export const modeName = (mode: number): string => MODES[mode];

function signatureOf({ name, args }: Call): string {
  // With a picture in place of a size and data.
  if (name === 'texImage2D' && args.length === 6) return 'e.eee';
  if (name.startsWith('drawArrays')) return 'm';
  if (name === 'pixelStorei' && args[0] !== constants().UNPACK_COLORSPACE_CONVERSION_WEBGL) return 'e';
  if (!signatures.has(name)) signatures.set(name, SIGNATURES.find(([each]) => each.test(name))?.[1] ?? '');
  return signatures.get(name)!;
}

function spell(value: number, letter: string): string {
  if (letter === 'b') return BITS.flatMap((bit) => (value & constants()[bit] ? `gl.${bit}` : [])).join(' | ');
  const small = letter === 'm' ? MODES : letter === 'f' ? ['ZERO', 'ONE'] : ['NONE'];
  const name = small[value] ?? constantName(value);
  return name ? `gl.${name}` : `${value}`;
}

/** A call as source code, with its constants named. `print` writes any other argument. */
export function callText(call: Call, print: (value: unknown, index: number) => string): string {
  const signature = signatureOf(call);
  const args = call.args.map((value, index) => {
    const letter = signature[index] ?? '.';
    if (letter === '.') return print(value, index);
    if (Array.isArray(value)) return `[${value.map((each) => spell(each, letter)).join(', ')}]`;
    return typeof value === 'number' ? spell(value, letter) : print(value, index);
  });
  return `gl.${call.name}(${args.join(', ')});`;
}
