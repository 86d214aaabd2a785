import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { supportedApis } from './.tools/supported-apis.js';

/** The layers that each layer may import. `elements` and `tags` may import all, and alone know Lit. */
const LAYERS = {
  values: [],
  glsl: ['values'],
  scene: [],
  gl: ['scene', 'glsl'],
  render: ['scene', 'glsl', 'gl'],
  loaders: ['scene', 'glsl'],
};
const WITHOUT_DOM = ['values', 'glsl', 'scene'];
// An OffscreenCanvas needs no document, and lets the browser parse colours.
const domGlobals = Object.keys(globals.browser).filter(
  (name) => !(name in globals['shared-node-browser']) && name !== 'OffscreenCanvas',
);

function layerRules([layer, allowed]) {
  const others = [...Object.keys(LAYERS), 'elements', 'tags'].filter(
    (name) => ![layer, ...allowed].includes(name),
  );
  const patterns = [
    {
      regex: `^(\\.\\./)+((${others.join('|')})/|index\\.js)`,
      message: `src/${layer} may import ${allowed.join(', ') || 'no other layer'}.`,
    },
    { regex: '^@?lit', message: 'Only src/elements and src/tags know Lit.' },
  ];
  const rules = { 'no-restricted-imports': ['error', { patterns }] };
  if (WITHOUT_DOM.includes(layer)) rules['no-restricted-globals'] = ['error', ...domGlobals];
  return { files: [`src/${layer}/**`], rules };
}

export default defineConfig(
  globalIgnores(['**/dist', '**/.cache']),
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } },
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_' }] },
  },
  { files: ['.tools/drivers/phone/*'], languageOptions: { sourceType: 'script' } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    extends: [typescript.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['src/**/*.ts'],
    extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']],
    plugins: { local: { rules: { 'supported-apis': supportedApis } } },
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    settings: { wc: { elementBaseClasses: ['LitElement', 'ReactiveElement'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Firefox ignores these two settings, and needs neither to draw or to play.
      'local/supported-apis': ['error', 'imageSmoothingQuality', 'playsInline'],
      // A strict content security policy forbids these.
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'insertAdjacentHTML' }],
    },
  },
  Object.entries(LAYERS).map(layerRules),
);
