// Checks the links between the Markdown files.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { marked } from 'marked';
import { ROOT } from '../../.tools/bundle.js';

const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)].filter((path) =>
  path.endsWith('.md'),
);

function tokensOf(path, type) {
  const found = [];
  const tokens = marked.lexer(readFileSync(join(ROOT, path), 'utf8'));
  marked.walkTokens(tokens, (token) => void (token.type === type && found.push(token)));
  return found;
}

const anchorsOf = (path) =>
  tokensOf(path, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the docs', () => {
  for (const path of [...PAGES, 'CHANGELOG.md']) {
    it(`${path} links only to files and headings that exist`, () => {
      const dead = [...tokensOf(path, 'link'), ...tokensOf(path, 'image')].filter(({ href }) => {
        if (/^https?:|\/dist\//.test(href)) return false;
        const [file, anchor] = href.split('#');
        const target = file ? join(dirname(path), file) : path;
        if (!existsSync(join(ROOT, target))) return true;
        return anchor && target.endsWith('.md') && !anchorsOf(target).includes(anchor);
      });
      assert.deepEqual(
        dead.map(({ href }) => href),
        [],
      );
    });
  }
});
