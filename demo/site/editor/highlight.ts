import { cssLanguage } from '@codemirror/lang-css';
import { tsxLanguage } from '@codemirror/lang-javascript';
import type { Language } from '@codemirror/language';
import { highlightCode } from '@lezer/highlight';
import { create } from '../dom.js';
import { glsl } from './glsl.js';
import { highlighter, markup } from './language.js';

const LANGUAGES: [RegExp, Language][] = [
  [/-(html|vue|svelte)$/, markup.language],
  [/-glsl$/, glsl.language],
  [/-[jt]sx?$/, tsxLanguage],
  [/-css$/, cssLanguage],
];

/** Colours the code blocks that have a class such as `language-html`, as the editor would. */
export function highlightBlocks(root: ParentNode): void {
  for (const code of root.querySelectorAll('pre code')) {
    const [, language] = LANGUAGES.find(([pattern]) => pattern.test(code.className)) ?? [];
    if (!language) continue;
    const text = code.textContent;
    code.replaceChildren();
    const put = (part: string, className: string): void => code.append(create('span', { className }, part));
    highlightCode(text, language.parser.parse(text), highlighter, put, () => code.append('\n'));
  }
}
