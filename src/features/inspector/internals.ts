import { placeOf } from '../../core/dom/scene/coordinates.js';
import { outlineOf } from '../../core/render/authored.js';
import { INTERNALS } from '../export/internals.js';
import { builtInProvider } from '../glsl/built-in-uniforms.js';
import { defaultOf } from '../glsl/defaults.js';
import { matrixProviders } from '../glsl/matrix-uniforms.js';

/** What the panel needs of the library, beside what the export does. */
export const PANEL_INTERNALS = {
  ...INTERNALS,
  placeOf,
  outlineOf,
  builtInProvider,
  defaultOf,
  matrixProviders,
};

export type PanelInternals = typeof PANEL_INTERNALS;
