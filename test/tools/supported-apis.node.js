// The linter holds src/ to the oldest supported browsers.
import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { describe, it } from 'node:test';
import { ESLint } from 'eslint';

// With CI set, the parser would read files from disk and ignore the text that it is given.
const parserOptions = { disallowAutomaticSingleRunInference: true };
const eslint = new ESLint({
  cwd: dirname(dirname(import.meta.dirname)),
  overrideConfig: { languageOptions: { parserOptions } },
});

async function refusedNames(code) {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(code, { filePath: 'src/entries/index.ts' });
  assert.equal(fatalErrorCount, 0, messages[0]?.message);
  return messages
    .filter(({ ruleId }) => ruleId === 'local/supported-apis')
    .map(({ message }) => message.split(' ')[0]);
}

describe('the linter', () => {
  for (const [name, code] of Object.entries({
    canParse: `URL.canParse('a')`,
    union: 'new Set([1]).union(new Set([2]))',
    groupBy: 'Object.groupBy([], String)',
    toArray: 'new Map().keys().toArray()',
    toBase64: 'new Uint8Array().toBase64()',
    checkVisibility: `document.querySelector('canvas')?.checkVisibility()`,
    bytes: 'new Response().bytes()',
    currentCSSZoom: 'const { currentCSSZoom } = document.body',
    requestIdleCallback: 'requestIdleCallback(() => {})',
    ImageDecoder: 'new ImageDecoder(options)',
    Float16Array: 'new Float16Array(1)',
  })) {
    it(`refuses ${code}`, async () => assert.deepEqual(await refusedNames(code), [name]));
  }

  for (const code of [
    'new OffscreenCanvas(1, 1); document.adoptedStyleSheets = [new CSSStyleSheet()]; [1].findLast(Boolean)',
    'document.body.checkVisibility?.()',
    'new Response().body',
    'class Shapes extends Set { union(): void {} } new Shapes().union()',
  ]) {
    it(`accepts ${code}`, async () => assert.deepEqual(await refusedNames(code), []));
  }
});
