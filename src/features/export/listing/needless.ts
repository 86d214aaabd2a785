// The renderer serves any scene, so it does a few things that a page for one scene can do without.
import { constants } from '../trace/constants.js';
import { writtenBy, type Command, type GlObject } from '../trace/objects.js';
import { isEnabled } from '../trace/state.js';

/** Whether a draw blends in the normal way, although all that it writes is opaque. */
function blendsNothing({ origin, state }: Command): boolean {
  if (!origin || !isEnabled(state, 'BLEND')) return false;
  const gl = constants();
  const { node, program, material, geometry } = origin.options;
  const normal = [
    gl.SRC_ALPHA,
    gl.ONE_MINUS_SRC_ALPHA,
    gl.ONE,
    gl.ONE_MINUS_SRC_ALPHA,
    gl.FUNC_ADD,
    gl.FUNC_ADD,
  ];
  const blend = ['blendFuncSeparate', 'blendEquationSeparate'].flatMap((key) => state.get(key)!.args);
  const isPlain = program.chunks.every(({ deform, shade, fragmentEnd }) => !(deform ?? shade ?? fragmentEnd));
  const isOpaque = node.alpha === 1 && !geometry.translucent && !material.maps.length;
  return `${blend}` === `${normal}` && isPlain && isOpaque && !program.vertex && !program.fragment;
}

/** Takes needless blending, and the clearing of buffers that nothing uses, out of some commands. */
export function simplifyCommands(commands: readonly Command[]): void {
  const gl = constants();
  const unused = (['DEPTH', 'STENCIL'] as const).filter(
    (buffer) => !commands.some(({ state }) => isEnabled(state, `${buffer}_TEST`)),
  );
  for (const command of commands) {
    if (blendsNothing(command)) {
      const others = [...command.state].filter(([key]) => !key.startsWith('blend'));
      command.state = new Map(others).set('BLEND', { name: 'disable', args: [gl.BLEND] });
    }
    for (const buffer of command.name === 'clear' ? unused : []) {
      command.args = [(command.args[0] as number) & ~gl[`${buffer}_BUFFER_BIT`]];
      command.state = new Map([...command.state].filter(([key]) => !key.toUpperCase().includes(buffer)));
    }
  }
}

/** WebGL fills a new texture with zeros itself. */
export function withoutFirstClears(commands: readonly Command[]): Command[] {
  const written = new Set<GlObject>();
  return commands.filter((command, index) => {
    const objects = writtenBy(command);
    const isBlank = command.name === 'clear' && command.state.get('clearColor')?.args.every((part) => !part);
    const next = commands[index + 1];
    const startsPicture = !command.target || (next?.inputs && next.target === command.target);
    if (isBlank && !startsPicture && !objects.some((each) => written.has(each))) return false;
    for (const each of objects) written.add(each);
    return true;
  });
}

/** Those of the extensions that the renderer turned on that the commands depend on. */
export function neededExtensions(extensions: ReadonlySet<string>, commands: readonly Command[]): string[] {
  const gl = constants();
  const singles: number[] = [gl.RGBA32F, gl.RG32F, gl.R32F];
  const floats = [...singles, gl.RGBA16F, gl.RG16F, gl.R16F, gl.R11F_G11F_B10F];
  const drawsInto = ({ target }: Command, formats: number[]): boolean =>
    !!target?.attachments.some((image) =>
      formats.includes(image.kind === 'texture' ? image.format : (image.storage.args.at(-3) as number)),
    );
  const reads = ({ textures }: Command, formats: number[], filters: (filter: number) => boolean): boolean =>
    textures.some(({ texture, sampler }) => {
      const used = [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER].map(
        (name) => (sampler ?? texture)?.parameters.get(name) ?? gl.LINEAR,
      );
      return formats.includes(texture?.format ?? 0) && used.some(filters);
    });
  const needs = (name: string, command: Command): boolean => {
    if (name === 'EXT_float_blend') return drawsInto(command, singles) && isEnabled(command.state, 'BLEND');
    if (name === 'OES_texture_float_linear')
      return reads(command, singles, (filter) => filter !== gl.NEAREST);
    if (!name.startsWith('EXT_color_buffer')) return true;
    return (
      drawsInto(command, floats) || reads(command, floats, (filter) => filter >= gl.NEAREST_MIPMAP_NEAREST)
    );
  };
  return [...extensions].filter((name) => commands.some((command) => needs(name, command)));
}
