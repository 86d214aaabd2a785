/** Each feature's module. */
export const FEATURES = {
  animation: () => import('../../features/animation/index.js'),
  attributes: () => import('../../features/attributes/index.js'),
  batching: () => import('../../features/batching/index.js'),
  blur: () => import('../../features/filters/blur.js'),
  'box-axes': () => import('../../features/charts/box-axes.js'),
  brush: () => import('../../features/brush/index.js'),
  camera: () => import('../../features/camera/index.js'),
  'camera-transition': () => import('../../features/camera-transition/index.js'),
  charts: () => import('../../features/charts/index.js'),
  controls: () => import('../../features/controls/index.js'),
  data: () => import('../../features/data/index.js'),
  diagnostics: () => import('../../features/diagnostics/index.js'),
  effects: () => import('../../features/effects/index.js'),
  environment: () => import('../../features/environment/index.js'),
  export: () => import('../../features/export/index.js'),
  filters: () => import('../../features/filters/index.js'),
  framing: () => import('../../features/framing/index.js'),
  glsl: () => import('../../features/glsl/index.js'),
  'ground-shadow': () => import('../../features/ground-shadow/index.js'),
  inspector: () => import('../../features/inspector/index.js'),
  heatmaps: () => import('../../features/heatmaps/index.js'),
  labels: () => import('../../features/labels/index.js'),
  lighting: () => import('../../features/lighting/index.js'),
  lines: () => import('../../features/lines/index.js'),
  materials: () => import('../../features/materials/index.js'),
  models: () => import('../../features/models/index.js'),
  obj: () => import('../../features/models/obj.js'),
  occlusion: () => import('../../features/labels/occlusion.js'),
  passes: () => import('../../features/passes/index.js'),
  pointer: () => import('../../features/pointer/index.js'),
  points: () => import('../../features/points/index.js'),
  presets: () => import('../../features/presets/index.js'),
  quads: () => import('../../features/quads/index.js'),
  'render-state': () => import('../../features/render-state/index.js'),
  quality: () => import('../../features/quality/index.js'),
  recording: () => import('../../features/recording/index.js'),
  samplers: () => import('../../features/samplers/index.js'),
  scales: () => import('../../features/scales/index.js'),
  shaders: () => import('../../features/shaders/index.js'),
  shadertoy: () => import('../../features/shadertoy/index.js'),
  shadows: () => import('../../features/shadows/index.js'),
  shapes: () => import('../../features/shapes/index.js'),
  snapshot: () => import('../../features/snapshot/index.js'),
  solids: () => import('../../features/solids/index.js'),
  text: () => import('../../features/effects/text.js'),
  textures: () => import('../../features/textures/index.js'),
  theme: () => import('../../features/theme/index.js'),
  tooltips: () => import('../../features/tooltips/index.js'),
  uniforms: () => import('../../features/uniforms/index.js'),
  use: () => import('../../features/use/index.js'),
};

export type Feature = keyof typeof FEATURES;

/** The tags that each feature defines, without `gl-`. */
const TAGS: Partial<Record<Feature, string>> = {
  animation: 'animate',
  attributes: 'attribute',
  brush: 'brush',
  camera: 'camera',
  charts: 'axis legend',
  data: 'data',
  heatmaps: 'heatmap surface',
  effects: 'effect',
  environment: 'environment',
  filters: 'filter',
  'ground-shadow': 'ground-shadow',
  inspector: 'inspector',
  labels: 'label',
  lighting: 'light',
  lines: 'curve line path',
  models: 'material model',
  passes: 'pass',
  points: 'points',
  quads: 'texture-quad',
  shaders: 'shader',
  shapes: 'group mesh rotator triangle',
  solids: 'box circle cone cylinder plane sphere torus',
  textures: 'texture',
  uniforms: 'uniform',
  use: 'use',
};

export const featureOfTag = new Map(
  Object.entries(TAGS).flatMap(([feature, tags]) =>
    tags.split(' ').map((tag) => [`gl-${tag}`, feature as Feature]),
  ),
);

/** The features whose tags draw shapes that can be batched and pointed at. */
export const SHAPE_FEATURES: readonly Feature[] = [
  'heatmaps',
  'lines',
  'models',
  'points',
  'quads',
  'shapes',
  'solids',
  'use',
];

/**
 * Signs, in an element's attributes as `name=value` lines, that it will ask for a feature. It would get the
 * feature without them, but a round trip later.
 */
const ATTRIBUTE_HINTS: [RegExp, Feature][] = [
  [/^\w+-shader=/m, 'glsl'],
  [/^(texture|normal-map)=|^(from|to|u_\w+)=(#(?![\da-f]{3,8}$)|.*\.[a-z]\w{2,3}$)/im, 'textures'],
  [/^(stencil|blend-|viewport|scissor|feedback|front-)|-(func|mask)=/m, 'render-state'],
  [/^(orbit|pan-zoom)=/m, 'controls'],
  [/^shadow=/m, 'shadows'],
  [/^(transmission|ior|clearcoat|sheen|iridescence|anisotropy|normal-map)=/m, 'materials'],
  [/^preset=/m, 'presets'],
  [/^preset=(bl|glass)/m, 'blur'],
  [/^side=[xyz]/m, 'box-axes'],
  [/^occlude=/m, 'occlusion'],
  [/^auto-frame=/m, 'framing'],
  [/^[xyz]-scale=/m, 'scales'],
  [/^tooltip=/m, 'tooltips'],
  [/^transition=/m, 'camera-transition'],
  [/^src=.*\.obj\b/im, 'obj'],
  [/var\(|currentcolor|light-dark\(/i, 'theme'],
];

/** The features that one of the library's elements is likely to need, beside the one that defines it. */
export function hintsFor(element: Element): Feature[] {
  let attributes = '';
  for (const name of element.getAttributeNames())
    attributes += `${name}=${element.getAttribute(name)!.slice(0, 300)}\n`;
  const hints = ATTRIBUTE_HINTS.flatMap(([pattern, feature]) => (pattern.test(attributes) ? feature : []));
  if (element.firstElementChild && element.querySelector(':scope > script, :scope > pre')) hints.push('glsl');
  if (element.localName === 'gl-shader' && /BUFFER_\d|\(\s*backbuffer/.test(element.textContent))
    hints.push('passes');
  if (element.localName === 'gl-shader' && /\.json|iCh\d|st_assert/.test(attributes + element.textContent))
    hints.push('shadertoy');
  if (element.localName === 'gl-camera' && !/^(bounds|pan-zoom|x-scale|y-scale)=/m.test(attributes))
    hints.push('lighting');
  if (element.localName === 'gl-effect' && !element.querySelector('img, video, canvas')) hints.push('text');
  return hints;
}
