import { spelling } from '../../core/dom/hooks.js';
import { shaderLogs } from '../../core/render/hooks.js';
import { checkAttributeName, checkShaderHolder } from './attribute-names.js';
import { explainLinkLog, explainLog } from './shader-log.js';
import { checkUniformNames } from './uniform-names.js';

spelling.provide({ checkAttribute: checkAttributeName, checkShaderHolder, checkUniforms: checkUniformNames });

shaderLogs.provide((log, compiled, program, stage) =>
  stage ? explainLog(log, compiled) : explainLinkLog(log, compiled, program),
);
