// Which parts of src/ may import which. docs/architecture.md gives the reasons.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';

/** The layers of the core, each with the layers whose code it may run. Types may be imported from any. */
const LAYERS = {
  values: [],
  scene: [],
  gl: ['scene'],
  render: ['scene', 'gl'],
  dom: ['values', 'scene', 'gl', 'render'],
};

/** The other features that a feature imports. Each must come earlier in this list, so that needs run one way. */
const FEATURES = {
  glsl: [],
  samplers: [],
  projection: [],
  theme: [],
  text: [],
  presets: [],
  'render-state': [],
  animation: [],
  camera: [],
  framing: ['camera'],
  'camera-transition': ['animation', 'camera'],
  shapes: [],
  uniforms: [],
  use: [],
  capture: [],
  export: [],
  inspector: ['glsl', 'export'],
  diagnostics: ['glsl'],
  batching: ['samplers'],
  textures: ['samplers'],
  lighting: ['samplers'],
  shadows: ['samplers', 'lighting'],
  materials: ['samplers', 'lighting'],
  environment: ['samplers', 'lighting'],
  'ground-shadow': ['samplers', 'lighting'],
  passes: ['samplers', 'projection'],
  pointer: ['projection'],
  labels: ['projection', 'pointer'],
  controls: ['camera', 'projection'],
  shaders: ['glsl', 'presets', 'projection'],
  filters: ['glsl', 'samplers', 'projection', 'shaders'],
  effects: ['glsl', 'samplers', 'textures', 'text', 'filters'],
  shadertoy: ['glsl', 'passes', 'shaders', 'textures'],
  quality: ['capture'],
  snapshot: ['capture', 'text'],
  recording: ['capture', 'snapshot'],
  attributes: ['shapes'],
  solids: ['shapes'],
  scales: ['shapes', 'camera', 'framing'],
  points: ['shapes'],
  data: ['shapes', 'samplers'],
  brush: ['shapes', 'samplers', 'projection'],
  quads: ['shapes', 'textures', 'projection'],
  lines: ['shapes', 'glsl', 'samplers'],
  charts: ['camera', 'capture', 'data', 'scales', 'theme'],
  heatmaps: ['data', 'lines', 'samplers', 'scales', 'shapes'],
  tooltips: ['data', 'heatmaps', 'pointer', 'projection', 'shapes'],
  models: ['glsl', 'samplers', 'lighting', 'materials'],
};

const listed = Object.keys(FEATURES);
for (const feature of readdirSync(join(import.meta.dirname, '../src/features'))) {
  if (!listed.includes(feature)) throw new Error(`Add ${feature} to FEATURES in .tools/import-rules.js.`);
  const later = FEATURES[feature].find((other) => listed.indexOf(other) >= listed.indexOf(feature));
  if (later) throw new Error(`${feature} needs ${later}, which must come before it in FEATURES.`);
}

// An OffscreenCanvas needs no document, and lets the browser parse colours.
const domGlobals = Object.keys(globals.browser).filter(
  (name) => !(name in globals['shared-node-browser']) && name !== 'OffscreenCanvas',
);

const restrict = (folder, patterns, rules) => ({
  files: [`src/${folder}`],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }], ...rules },
});

const NO_FEATURES = {
  regex: '/(features|entries)/',
  message: 'The core imports no feature. Add a hook instead.',
};

function layerRules([layer, allowed]) {
  const others = Object.keys(LAYERS).filter((name) => ![layer, ...allowed].includes(name));
  const patterns = [NO_FEATURES];
  if (others.length) {
    const message = `core/${layer} may import ${allowed.join(', ') || 'no other layer'}.`;
    patterns.push({ regex: `^\\.\\./(${others.join('|')})/|^@?lit`, allowTypeImports: true, message });
  }
  const withoutDom = allowed.length ? {} : { 'no-restricted-globals': ['error', ...domGlobals] };
  return restrict(`core/${layer}/**`, patterns, withoutDom);
}

function featureRules([feature, needs]) {
  const others = listed.filter((name) => ![feature, ...needs].includes(name));
  const message = `${feature} does not list that feature in .tools/import-rules.js.`;
  return restrict(`features/${feature}/**`, [
    { regex: `^(\\.\\./)+(${[...others, 'entries'].join('|')})/`, message },
  ]);
}

export const importRules = [
  {
    files: ['src/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    // Imports of types alone are not counted, since they are gone at run time.
    rules: { 'import-x/no-cycle': ['error', { ignoreExternal: true }] },
  },
  restrict('core/*.ts', [NO_FEATURES]),
  ...Object.entries(LAYERS).map(layerRules),
  ...Object.entries(FEATURES).map(featureRules),
];
