import type { GlElement } from '../../core/dom/element.js';
import type { ShaderSource } from '../../core/scene/material-overrides.js';
import { readShaderText } from '../glsl/text.js';
import type { PresetKind } from '../presets/index.js';

export type { PresetKind };

/** The shader of an element's preset, if it names one. */
export function followPreset(element: GlElement, kind: PresetKind, name?: string): ShaderSource | undefined {
  const source = element.follow<ShaderSource>('preset', name, (task) =>
    task.waitFor(
      import(/* lazy */ '../presets/index.js').then(({ loadPreset }) => loadPreset(kind, name!)),
      (code) => task.publish({ text: readShaderText(code), owner: element }),
    ),
  );
  return source ?? (name ? { owner: element } : undefined);
}
