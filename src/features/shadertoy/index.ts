import '../shaders/index.js';
import '../passes/index.js';
import '../textures/index.js';
import type { GlElement } from '../../core/dom/element.js';
import { Task } from '../../core/dom/task.js';
import { inherit, type ShaderCode } from '../../core/scene/material-overrides.js';
import type { TextureSource } from '../../core/scene/texture-source.js';
import { shadertoyExtras } from '../shaders/shadertoy.js';
import { followKeyboard } from '../textures/keyboard.js';
import { channelsOf } from './channels.js';
import { declareRareNames } from './rare-names.js';
import { readExport, type Toy, type ToyPass } from './read-export.js';

/** By its text, each tab of an export that an element shows. */
const tabs = new WeakMap<ShaderCode, { element: GlElement; toy: Toy; pass: ToyPass; keys?: TextureSource }>();

shadertoyExtras.provide({
  open(task, file) {
    const { element } = task;
    const toy = readExport(file);
    let keys: TextureSource | undefined;
    if (toy.passes.some(({ inputs }) => inputs.some(({ type }) => type === 'keyboard'))) {
      const part = new Task<TextureSource>(element, 'keyboard', (source) => (keys = source!));
      task.onStop(() => part.stop());
      followKeyboard(part);
    }
    if (toy.skipped.length) element.warn(`skips ${toy.skipped.join(' and ')} of its Shadertoy export`);
    for (const pass of toy.passes) tabs.set(pass.text, { element, toy, pass, keys });
    task.publish({ text: toy.passes.at(-1)!.text, owner: element });
  },

  buffersOf: (image) =>
    tabs
      .get(image)
      ?.toy.passes.slice(0, -1)
      .map(({ sampler, text }) => ({ sampler, type: 'float', text })) ?? [],

  adapt(draft, node, isImage) {
    const tab = tabs.get(inherit(node, false, ({ fragment }) => fragment)!.text!);
    if (tab) draft.textures = channelsOf(tab.element, tab.toy, tab.pass, draft.textures, tab.keys);
    declareRareNames(draft, node, isImage);
  },
});
