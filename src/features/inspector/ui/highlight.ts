import { h, type ComponentChild } from 'preact';
import { GLSL_KEYWORDS } from '../../export/tidy/names.js';

const KEYWORDS = [...GLSL_KEYWORDS, 'let', 'function', 'new', 'await', 'throw', 'of', 'null'];

/** By class. One set serves JavaScript, GLSL and the few lines of HTML, since a listing mixes them. */
const TOKENS = {
  comment: /(?<![\w:/+])\/\/.*/,
  value: /'[^']*'|"[^"]*"|(?<![\w.])(?:\d[\d.]*(?:e-?\d+)?|gl\.[A-Z]\w*)\b/,
  call: /\bgl[._]\w+/,
  keyword: new RegExp(
    `^\\s*#\\w+|^</?[!\\w]+|\\b(?:${KEYWORDS.join('|')}|[iub]?vec\\d|mat\\d\\w*|[iu]?sampler[23C]\\w+)\\b`,
  ),
};
const CLASSES = Object.keys(TOKENS);
const TOKEN = new RegExp(
  Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join('|'),
);
const MAX_LINE_LENGTH = 400;

/** One line of code, in colour. */
export function highlight(line: string): ComponentChild[] {
  const shown = line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH / 4)}…` : line;
  return shown.split(TOKEN).flatMap((text, index) => {
    const kind = CLASSES[(index % (CLASSES.length + 1)) - 1];
    return text ? [kind ? h('span', { class: kind }, text) : text] : [];
  });
}
