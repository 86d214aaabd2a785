// What Shadertoy declares for every shader, but few use.
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import { assignTextures } from '../glsl/author-values.js';
import { parseShader } from '../glsl/parse.js';
import { joinShaderTexts } from '../glsl/text.js';
import { channelSize, channelTime, CHANNELS, samplerType } from '../shaders/shadertoy.js';

const ASSERT = /* glsl */ `int gle_failed = -1;
void st_assert(bool holds, int color) { if (!holds) gle_failed = max(gle_failed, color < 0 || color > 3 ? 3 : color); }
void st_assert(bool holds) { st_assert(holds, 0); }`;

/** Red, green, blue or yellow. */
const SHOW_FAILURE: ShaderChunk = {
  fragmentEnd:
    'if (gle_failed >= 0) gle_color.rgb = vec3(gle_failed % 3 == 0, gle_failed % 2, gle_failed == 2);',
};

/** Declares `st_assert`, and `iCh0` to `iCh3`, where a shader uses them and does not declare them itself. */
export function declareRareNames(draft: MaterialDraft, node: SceneNode, isImage: boolean): void {
  const text = draft.fragment!;
  const { variables, functions, macros } = parseShader(text);
  const isWanted = (name: string): boolean =>
    text.code.includes(name) &&
    !functions.has(name) &&
    !macros.has(name) &&
    !variables.some((each) => each.name.text === name);
  const declarations: string[] = [];
  const uniforms: Record<string, UniformProvider> = {};
  if (isWanted('st_assert')) {
    declarations.push(ASSERT);
    if (isImage) draft.chunks = [...draft.chunks, SHOW_FAILURE];
  }
  const assigned = assignTextures(node, draft.textures, CHANNELS, []);
  CHANNELS.forEach((channel, index) => {
    const name = `iCh${index}`;
    const texture = assigned.get(channel);
    if (!isWanted(name)) return;
    declarations.push(
      `uniform struct{highp ${samplerType(texture)} sampler;vec3 size;float time;int loaded;}${name};`,
    );
    draft.textures = [...draft.textures, { sampling: {}, ...texture, name: `${name}.sampler` }];
    uniforms[`${name}.size`] = (draw) => channelSize(draw, channel);
    uniforms[`${name}.time`] = (draw) => channelTime(draw, channel);
    uniforms[`${name}.loaded`] = () => +!!texture?.source;
  });
  draft.fragment = joinShaderTexts(...declarations, text);
  draft.chunks = [...draft.chunks, { uniforms }];
}
