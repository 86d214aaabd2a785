import { shaderLoader } from '../../core/dom/hooks.js';
import { authoredShaders } from '../../core/render/hooks.js';
import { adaptShader } from './adapt.js';
import { assignTextures } from './author-values.js';
import { dependsOnShape } from './built-in-uniforms.js';
import { followShaderText } from './follow-shader.js';
import { inspectShader } from './inspect.js';
import { parseShader } from './parse.js';
import { parseUniform } from './parse-uniform.js';
import { trackPointer } from './pointer-tracker.js';
import { withoutUniforms } from './rename-uniforms.js';
import { joinShaderTexts } from './text.js';
import { applyEdits } from './tokens.js';
import { uniformProviders } from './uniform-providers.js';
import { authorName, upgradedName } from './upgrade.js';

shaderLoader.provide({ follow: followShaderText, trackPointer, parseUniform });

authoredShaders.provide({
  inspect: inspectShader,
  adapt: adaptShader,
  join: joinShaderTexts,
  parse: parseShader,
  applyEdits,
  withoutUniforms,
  upgradedName,
  authorName,
  dependsOnShape,
  assignTextures,
  uniformProviders,
});
