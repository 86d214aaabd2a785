// Reads pictures out of a snapshot: a target after some of its draws, and a texture.
import type { GlslType } from '../../../core/scene/shader-chunk.js';
import { constantName } from '../../export/trace/constants.js';
import { invoke } from '../../export/trace/intercept.js';
import type { Command, Draw, TextureObject } from '../../export/trace/objects.js';
import { defaultState } from '../../export/trace/state.js';
import { Primitives } from './primitives.js';
import { SHOW, type Probe } from './probe.js';
import type { Replayer } from './replay.js';
import type { Target } from './snapshot.js';

const THUMBNAIL_PIXELS = 224;
/** More edges than this would be a solid block of ink. */
const MAX_WIRED_PRIMITIVES = 500_000;

/** Takes rows from the bottom, and premultiplied colours if `divides`. */
function toImage(
  pixels: ArrayLike<number>,
  width: number,
  height: number,
  scale: number,
  divides: boolean,
): ImageData {
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (
      let from = 4 * width * y, to = 4 * width * (height - 1 - y), x = 0;
      x < width;
      x++, from += 4, to += 4
    ) {
      const alpha = (image.data[to + 3] = scale * pixels[from + 3]);
      const factor = divides && alpha > 0 && alpha < 255 ? (scale * 255) / alpha : scale;
      for (let i = 0; i < 3; i++) image.data[to + i] = factor * pixels[from + i];
    }
  }
  return image;
}

/** What `paint` draws into an empty target like this one. */
export function pictureOf(
  replayer: Replayer,
  { width, height, antialias }: Target,
  paint: () => void,
): ImageData {
  return replayer.spare.use((gl) => {
    const pixels = new Uint8Array(4 * width * height);
    const drawn = replayer.bindScratch(width, height, gl.RGBA8, antialias ? 4 : 0);
    replayer.clear();
    paint();
    if (antialias) {
      const resolved = replayer.bindScratch(width, height, gl.RGBA8);
      replayer.unmask();
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, drawn);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
    }
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return toImage(pixels, width, height, 1, true);
  });
}

export const replayAll = (replayer: Replayer, commands: readonly Command[]): void =>
  commands.forEach((command) => replayer.run(command));

/** Draws the edges of a draw's triangles, hidden ones too, in white. */
export function drawWireframe(replayer: Replayer, probe: Probe, draw: Draw): void {
  const { gl } = replayer.spare;
  const primitives = new Primitives(draw);
  const count = primitives.size === 3 ? Math.min(primitives.count, MAX_WIRED_PRIMITIVES) : 0;
  const edges = replayer.once(['edges', draw.inputs.vertexArray, `${draw.args}`], () => {
    const list = new Uint32Array(6 * count);
    for (let primitive = 0; primitive < count; primitive++) {
      const [a = 0, b = 0, c = 0] = primitives.verticesOf(primitive);
      list.set([a, b, b, c, c, a], 6 * primitive);
    }
    const buffer = gl.createBuffer();
    gl.bindVertexArray(null);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, list, gl.STATIC_DRAW);
    return buffer;
  });
  const changes = probe.showing(SHOW.wire, [1, 1, 1, 1], undefined, () => {
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.STENCIL_TEST);
  });
  const call = {
    name: 'drawElementsInstanced',
    args: [gl.LINES, 6 * count, gl.UNSIGNED_INT, 0, primitives.instances],
  };
  replayer.run(draw, count ? { ...changes, indices: edges, call } : changes);
}

/** Darkens what has been drawn, so that white lines show on it. */
export function dim(replayer: Replayer, { width, height }: Target): void {
  const { gl } = replayer.spare;
  cover(replayer, width, height, '', 'vec4(.02, .02, .04, .6)', () => {
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  });
}

/** Fills the bound framebuffer with an expression of `uv`. */
function cover(
  replayer: Replayer,
  width: number,
  height: number,
  declarations: string,
  color: string,
  adjust: () => void,
): void {
  const { gl } = replayer.spare;
  const program = replayer.once(['cover', declarations, color], () =>
    replayer.spare.link(
      '#version 300 es\nout vec2 uv; void main() { uv = vec2(gl_VertexID % 2 * 2, gl_VertexID / 2 * 2); gl_Position = vec4(uv * 2. - 1., 0, 1); }',
      `#version 300 es\nprecision highp float; in vec2 uv; out vec4 color; ${declarations} void main() { color = ${color}; }`,
    ),
  );
  for (const call of defaultState(width, height).values()) invoke(gl, call);
  gl.useProgram(program!);
  gl.bindVertexArray(null);
  adjust();
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

/** The coordinates that show all of a 2D texture, a cube map as a panorama, and the middle layer of any other. */
function coordinatesFor(sampler: string): string {
  if (sampler.includes('Cube'))
    return 'vec3(sin(uv.x * 6.2832) * sin(uv.y * 3.1416), -cos(uv.y * 3.1416), -cos(uv.x * 6.2832) * sin(uv.y * 3.1416))';
  if (sampler.includes('Array')) return 'vec3(uv, textureSize(source, 0).z / 2)';
  return sampler.includes('3D') ? 'vec3(uv, .5)' : 'uv';
}

/** A small picture of a texture. Depths and whole numbers are spread from black to white. */
export function thumbnailOf(
  replayer: Replayer,
  texture: TextureObject,
  type: Pick<GlslType, 'name'> = { name: 'sampler2D' },
): ImageData {
  const sampler = type.name.replace('Shadow', '');
  const isDepth = !!constantName(texture.format)?.startsWith('DEPTH');
  const across = texture.width * (sampler.includes('Cube') ? 2 : 1);
  const scale = Math.min(1, THUMBNAIL_PIXELS / Math.max(across, texture.height));
  const [width, height] = [across, texture.height].map((side) => Math.max(1, Math.round(side * scale)));
  const pixels = new Float32Array(4 * width * height);
  replayer.spare.use((gl) => {
    const nearest = replayer.once(['nearest'], () => {
      const made = gl.createSampler();
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.samplerParameteri(made, filter, gl.NEAREST);
      return made;
    });
    gl.getExtension('EXT_color_buffer_float');
    replayer.bindScratch(width, height, gl.RGBA32F);
    const color = `vec4(texture(source, ${coordinatesFor(sampler)}))${isDepth ? '.rrra' : ''}`;
    cover(replayer, width, height, `uniform highp ${sampler} source;`, color, () => {
      gl.activeTexture(gl.TEXTURE0);
      gl.bindTexture(texture.target, texture.handle);
      gl.bindSampler(0, nearest);
    });
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
  });
  if (isDepth || /^[iu]/.test(sampler)) {
    const colors = pixels.filter((_, index) => index % 4 < 3);
    const [low, high] = [Math.min, Math.max].map((pick) => colors.reduce((a, b) => pick(a, b)));
    pixels.forEach((value, index) => (pixels[index] = index % 4 < 3 ? (value - low) / (high - low || 1) : 1));
  }
  return toImage(pixels, width, height, 255, false);
}
