import type { GlElement } from '../../core/dom/element.js';
import type { Task } from '../../core/dom/task.js';
import { Hook } from '../../core/hook.js';
import type { ShaderSource } from '../../core/scene/material-overrides.js';

/** A background fills a `<gl-shader>`, and an effect redraws a picture. */
export type PresetKind = 'background' | 'effect';

/** Fetches a preset, and publishes its text. */
export const presets = new Hook<(task: Task<ShaderSource>, kind: PresetKind, name: string) => void>(
  'presets',
);

/** The shader of an element's preset, if it names one. */
export function followPreset(element: GlElement, kind: PresetKind, name?: string): ShaderSource | undefined {
  const source = element.follow<ShaderSource>('preset', name, (task) =>
    task.use(presets, (load) => load(task, kind, name!)),
  );
  return source ?? (name ? { owner: element } : undefined);
}
