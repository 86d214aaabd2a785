// Records what the library reports, so that a test can claim it. The hooks fail a test for the rest.
import { expect } from '@open-wc/testing';

let logged = [];
const errors = [];
const rejections = [];

for (const level of ['error', 'warn', 'info', 'log']) {
  console[level] = (...args) => {
    const text = args.map((arg) => (arg instanceof Node ? `<${arg.localName}>` : String(arg))).join(' ');
    logged.push({ level, text });
  };
}

addEventListener(
  'gl-error',
  (event) => errors.push({ ...event.detail, target: event.composedPath()[0] }),
  true,
);
addEventListener('unhandledrejection', ({ reason }) => rejections.push(reason?.stack ?? reason));

function expectText(text, patterns) {
  for (const pattern of patterns) {
    if (pattern instanceof RegExp) expect(text).to.match(pattern);
    else expect(text).to.include(pattern);
  }
}

/** Claims the console's messages so far, at one level or all, and returns their texts. */
export function takeConsole(level) {
  const taken = logged.filter((message) => !level || message.level === level);
  logged = logged.filter((message) => !taken.includes(message));
  return taken.map(({ text }) => text);
}

/** Claims the `gl-error` events so far, with the console's errors. Returns `{ target, message, line }` each. */
export function takeErrors() {
  takeConsole('error');
  return errors.splice(0);
}

/**
 * Asserts that exactly one `gl-error` has fired, that its message has each text or pattern, and that the
 * console showed it once. Returns `{ target, message, line, logged }`.
 */
export function expectError(...patterns) {
  const texts = takeConsole('error');
  const taken = takeErrors();
  expect(taken, `gl-error events ${JSON.stringify(taken.map(({ message }) => message))}`).to.have.length(1);
  expectText(taken[0].message, patterns);
  expect(texts, 'console errors').to.have.length(1);
  return { ...taken[0], logged: texts[0] };
}

/** Asserts that the console has shown exactly one warning, with each text or pattern. Returns its text. */
export function expectWarning(...patterns) {
  const texts = takeConsole('warn');
  expect(texts, `console warnings ${JSON.stringify(texts)}`).to.have.length(1);
  expectText(texts[0], patterns);
  return texts[0];
}

export function takeStrays() {
  return [
    ...errors.splice(0).map(({ message }) => `gl-error: ${message}`),
    ...logged.splice(0).map(({ level, text }) => `console.${level}: ${text}`),
    ...rejections.splice(0).map((reason) => `unhandled rejection: ${reason}`),
  ];
}
