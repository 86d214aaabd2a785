// The built site in a frame, which stands for a tab, and what a visitor does there.
import { clear, createStore } from 'idb-keyval';
import { afterTest, expect, expectPixel, keyboard, screenshot, until } from '../support/index.js';
import { encodeLink } from '../../demo/site/share-link.ts';

export const fileStore = createStore('gl-elements', 'files');

/** Call it in a `describe`. Each test starts with nothing stored. */
export function useEmptyStorage() {
  before(async function () {
    this.timeout(180_000);
    await fetch('/built-site/playground.html');
  });
  beforeEach(() => {
    localStorage.clear();
    return clear(fileStore);
  });
}

export const scene = (children, attributes = '') =>
  `<gl-scene ${attributes}clear-color="black">\n${children}\n</gl-scene>`;
export const triangle = (color) => scene(`<gl-triangle color="${color}"></gl-triangle>`);

class Tab {
  /** What the page has thrown or logged. */
  reports = [];

  constructor(frame) {
    this.frame = frame;
  }

  get window() {
    return this.frame.contentWindow;
  }

  get bench() {
    return this.$('code-bench');
  }

  get markup() {
    return this.bench.markup;
  }

  $ = (selector) => this.window.document.querySelector(selector);
  $$ = (selector) => [...this.window.document.querySelectorAll(selector)];
  texts = (selector) => this.$$(selector).map((each) => each.textContent.trim());
  button = (text) => this.$$('button').find((each) => each.textContent.startsWith(text));
  drawn = () => until(() => this.bench.dataset.state === 'drawn', 'the result');

  /** Waits for the page that `navigate` leads to. */
  async load(navigate, { waits = true } = {}) {
    await new Promise((resolve) => {
      this.frame.onload = resolve;
      navigate();
    });
    const report = (text) => this.reports.push(String(text));
    Object.assign(this.window.console, { error: report, warn: report });
    Object.assign(this.window, { onerror: report, onunhandledrejection: ({ reason }) => report(reason) });
    if (waits) await this.drawn();
  }

  goto = (path, options) => this.load(() => (this.frame.src = `/built-site/${path}`), options);
  reload = (options) => this.load(() => this.window.location.reload(), options);
  close = () => this.frame.remove();

  /** Puts the caret after some text, or at the end. */
  focus(after = this.markup) {
    this.window.focus();
    this.bench.view.focus();
    const anchor = this.markup.indexOf(after) + after.length;
    this.bench.view.dispatch({ selection: { anchor }, scrollIntoView: true });
  }

  replace(old, insert) {
    const from = this.markup.indexOf(old);
    this.bench.view.dispatch({ changes: { from, to: from + old.length, insert } });
  }

  async pressWithControl(key) {
    await keyboard.down('Control');
    await keyboard.press(key);
    await keyboard.up('Control');
  }

  /** No driver can fill the clipboard or drag from outside, so these two events are made here. */
  #transfer(type, property, content, target) {
    const data = new this.window.DataTransfer();
    if (typeof content === 'string') data.setData('text/plain', content);
    else for (const file of content) data.items.add(file);
    const event = new this.window.MouseEvent(type, { bubbles: true, cancelable: true });
    this.$(target).dispatchEvent(Object.assign(event, { [property]: data }));
  }

  paste = (content, target = '.cm-content') => this.#transfer('paste', 'clipboardData', content, target);
  drop = (...files) => this.#transfer('drop', 'dataTransfer', files, '.result');

  async notice(pattern) {
    const read = () => this.$('#notice').textContent;
    await until(() => pattern.test(read())).catch(() => expect(read()).to.match(pattern));
    return read();
  }

  async add(...files) {
    this.$('#notice').textContent = '';
    this.drop(...files);
    await this.notice(/^Added/);
    await this.drawn();
  }

  /** Clicks a button, and returns the Blob that it downloads. */
  async download(selector) {
    let url;
    this.window.HTMLAnchorElement.prototype.click = function () {
      url = this.href;
    };
    this.$(selector).click();
    await this.notice(/^Downloaded/);
    return (await fetch(url)).blob();
  }

  /** What is on screen in the result. */
  picture() {
    const [outer, inner] = [this.frame, this.$('.result')].map((each) => each.getBoundingClientRect());
    const { left, top, width, height } = inner;
    const box = [outer.left + left, outer.top + top, width, height].map(Math.round);
    return screenshot({ getBoundingClientRect: () => new DOMRect(...box) });
  }

  /** Waits for a colour at a place in the result, given in shares from its top left. */
  async expectColor(color, x = 0.5, y = 0.5, tolerance = 2) {
    await this.drawn();
    this.$('.result').scrollIntoView({ block: 'nearest' });
    const check = async () => {
      const picture = await this.picture();
      expectPixel(picture, x * picture.width, y * picture.height, color, tolerance);
      return true;
    };
    // The frame reaches the screen a moment after it has drawn.
    await until(() => check().catch(() => false)).catch(check);
  }
}

export async function openTab(path, { width = 800, height = 600, waits } = {}) {
  const frame = document.createElement('iframe');
  frame.style = `position: fixed; inset: 0; border: 0; width: ${width}px; height: ${height}px`;
  frame.src = `/built-site/${path}`;
  const tab = new Tab(frame);
  afterTest(() => {
    tab.close();
    for (const report of tab.reports) console.error(report);
  });
  await tab.load(() => document.body.append(frame), { waits });
  return tab;
}

export const openMarkup = async (markup, options) =>
  openTab(`playground.html#${await encodeLink(markup)}`, options);
