// Finds the files that markup names.
import {
  isJavaScript,
  isLibraryScript,
  isLibraryTag,
  SHADER_HOLDERS,
  type SourceElement,
  type Span,
} from '../editor/outline.js';
import { fileName, findFile, looksLikeFile, MODEL, SHADER, type Files } from './names.js';

export interface Reference extends Span {
  url: string;
  /** Whether the browser loads it, as for `<img>` or CSS, rather than the library or a script. */
  isNative: boolean;
}

// In each pattern, the group that matched is the URL.
const WHOLE = /^\s*(\S.*?)\s*$/dg;
const WORDS = /([^\s,]+)/dg;
const SRCSET = /(?:^|,)\s*([^\s,]+)/dg;
const CSS = /(?:url\(\s*|@import\s*(?=["']))(?:"([^"]*)"|'([^']*)'|([^)\s]+))/dg;
const GLSL = /#include\s*"([^"]*)"|\bsampler\w+[^;\n]*;[ \t]*\/\/[ \t]*(\S+\.\w+)[ \t]*$/dgm;
const STRINGS = /["'`]([^"'`\s$]+)["'`]/dg;

const PROSE = /^(alt|title|label|id|class|aria-.*|data-.*)$/;

function attributePattern(element: SourceElement, name: string, value: string): RegExp | undefined {
  if (name === 'style') return CSS;
  if (/^\s*data:/.test(value) || PROSE.test(name)) return undefined;
  if (isLibraryTag(element)) return value.includes('{') ? GLSL : WORDS;
  if (name === 'srcset') return SRCSET;
  const loads = name === 'href' ? /^(link|image)$/.test(element.name) : /^(src|poster)$/.test(name);
  return loads ? WHOLE : undefined;
}

/** Every file and address that the page loads, as far as its text shows. */
export function findReferences(text: string, elements: SourceElement[]): Reference[] {
  const references: Reference[] = [];
  function search({ from, to }: Span, pattern: RegExp, isNative: boolean): void {
    for (const { indices } of text.slice(from, to).matchAll(pattern)) {
      const [start, end] = indices!.slice(1).find(Boolean)!;
      const url = text.slice(from + start, from + end);
      const isFile =
        isNative || looksLikeFile(url) || (/^https?:\/\//.test(url) && !url.includes('//www.w3.org/'));
      if (isFile && !/^($|#|data:|blob:)/.test(url))
        references.push({ from: from + start, to: from + end, url, isNative });
    }
  }
  for (const element of elements) {
    if (isLibraryScript(text, element)) continue;
    const isScript = isJavaScript(text, element);
    const isShader = !isScript && SHADER_HOLDERS.includes(element.name);
    for (const { name, value } of element.attributes) {
      const pattern = value && attributePattern(element, name, text.slice(value.from, value.to));
      if (pattern) search(value, pattern, pattern === CSS || !(isLibraryTag(element) || isShader));
    }
    if (element.name === 'style') search(element.content, CSS, true);
    else if (isScript) search(element.content, STRINGS, false);
    else if (isShader) search(element.content, GLSL, false);
  }
  return references;
}

/** The files that these references need, with those that a model or shader among them names. */
export async function neededFiles(references: Reference[], files: Files): Promise<Set<string>> {
  const needed = new Set(references.flatMap(({ url }) => findFile(files, url) ?? []));
  for (const name of needed) {
    if (![MODEL, SHADER, /\.mtl$/i].some((kind) => kind.test(name))) continue;
    const lines = (await files.get(name)!.text()).split(/[\n"]/);
    const paths = lines.filter((line) => line.length < 500 && /\.[a-z]/i.test(line));
    const names = paths.map((path) => fileName(path).toLowerCase());
    for (const other of files.keys())
      if (names.some((each) => each.includes(other.toLowerCase()))) needed.add(other);
  }
  return needed;
}
