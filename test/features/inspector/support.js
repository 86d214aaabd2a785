import '../../../src/entries/index.js';
import { frames, insert, mountScene, readPixels, until } from '../../support/index.js';

/** Mounts a 64×64 scene and an inspector, and returns both with ways to read and work the panel. */
export async function inspect(children, view, sceneAttributes = '') {
  const scene = await mountScene(children, sceneAttributes);
  const inspector = insert(`<gl-inspector view="${view}"></gl-inspector>`).firstChild;
  const all = (selector) => [...(inspector.shadowRoot?.querySelectorAll(selector) ?? [])];
  const textOf = (element) => element.textContent.replace(/\s+/g, ' ').trim();
  const panel = {
    scene,
    inspector,
    all,
    text: (selector = '.view') => all(selector).map(textOf).join('\n'),
    /** The texts of the cells of a table's body, row by row. */
    rows: (name) => all(`[aria-label="${name}"] tbody tr`).map((row) => [...row.children].map(textOf)),
    picture: () => readPixels(all('.picture canvas')[0]),
    async ready() {
      await frames();
      await until(() => all('[aria-busy=false]').length, 'the inspector');
    },
    /** Clicks a button or a checkbox, by its label. */
    press(label) {
      all('button, label')
        .find((each) => (each.getAttribute('aria-label') ?? textOf(each)) === label)
        .click();
      return panel.ready();
    },
    /** Sets the input or the menu whose label starts with some text. A menu takes the text of an option. */
    set(label, value) {
      const control = all('label').find((each) => textOf(each).startsWith(label)).control;
      control.value = control.options ? [...control.options].find(({ text }) => text === value).value : value;
      control.dispatchEvent(new Event('change'));
      return panel.ready();
    },
  };
  await panel.ready();
  return panel;
}

export const toNumbers = (text) => text.split(' ').map(Number);
