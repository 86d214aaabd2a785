import type { Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import tags from 'virtual:tags';
import { findFile, type Files } from '../files/names.js';
import { findReferences } from '../files/references.js';
import { missingFile } from '../preview/file-server.js';
import type { Problem } from '../preview/bridge.js';
import {
  attributeText,
  contains,
  isLibraryTag,
  SHADER_HOLDERS,
  type SourceElement,
  type Span,
} from './outline.js';

const GLOBAL_ATTRIBUTE =
  /^(id|class|style|slot|hidden|title|role|tabindex|lang|dir|part|inert|(data|aria)-.+|on[a-z]+)$/;
const UNIFORM_ATTRIBUTE = /^(u_|uniform-)./;

/** Mistakes that the browser and the library pass over in silence. */
export function checkMarkup(text: string, elements: SourceElement[], files: Files): Diagnostic[] {
  const found: Diagnostic[] = [];
  const warn = ({ from, to }: Span, message: string): number =>
    found.push({ from, to, message, severity: 'warning' });
  const first = elements.find(isLibraryTag);
  if (first && !elements.some(({ name }) => name === 'gl-scene' || name === 'gl-effect'))
    warn(first, `<${first.name}> draws only inside a <gl-scene>.`);
  for (const element of elements.filter(isLibraryTag)) {
    const tag = tags.find(({ name }) => name === element.name);
    if (element.selfClosing) warn(element, `HTML ignores “/>” here. Close the tag with </${element.name}>.`);
    if (!tag) warn(element, `<${element.name}> is not one of the library’s tags.`);
    for (const attribute of tag ? element.attributes : []) {
      const known =
        tag!.attributes.some(({ name }) => name === attribute.name) ||
        GLOBAL_ATTRIBUTE.test(attribute.name) ||
        (tag!.takesUniforms && UNIFORM_ATTRIBUTE.test(attribute.name));
      if (!known) warn(attribute, `<${element.name}> has no attribute “${attribute.name}”.`);
    }
  }
  for (const reference of findReferences(text, elements)) {
    const { url, isNative } = reference;
    if (isNative && !/^(\w+:|\/\/)/.test(url) && !findFile(files, url))
      warn(reference, `Not loaded: ${missingFile(url)}.`);
  }
  return found;
}

function trimmed(text: string, { from, to }: Span): Span {
  const part = text.slice(from, to);
  const start = to - part.trimStart().length;
  return { from: start, to: start + part.trim().length };
}

/**
 * A shader may stand inside its element, on an ancestor or anywhere else. The error quotes the line at
 * fault, so the place is the nearest shader that has this text on this line.
 */
function findShaderLine(doc: Text, elements: SourceElement[], problem: Problem): Span | undefined {
  const text = doc.toString();
  const quoted = /\n\d+ \| (.*)$/.exec(problem.message)?.[1];
  const owner = elements[problem.element ?? -1];
  if (!quoted || !problem.line || !owner) return undefined;
  const references = [problem.file, ...owner.attributes.map(({ name }) => attributeText(text, owner, name))];
  const candidates = elements.flatMap((element) => {
    const spans = element.attributes.filter(({ name }) => name.endsWith('-shader')).map(({ value }) => value);
    if (SHADER_HOLDERS.includes(element.name)) spans.push(element.content);
    const isOwn =
      references.includes(`#${attributeText(text, element, 'id')}`) || contains(owner.whole, element);
    const distance = isOwn ? 0 : Math.abs(element.from - owner.from);
    return spans.filter((span) => !!span).map((span) => ({ span, distance }));
  });
  for (const { span } of candidates.sort((a, b) => a.distance - b.distance)) {
    const number = doc.lineAt(trimmed(text, span).from).number + problem.line - 1;
    if (number > doc.lines) continue;
    const { from, to } = doc.line(number);
    const line = trimmed(text, { from: Math.max(from, span.from), to: Math.min(to, span.to) });
    if (text.startsWith(quoted, line.from)) return line;
  }
  return undefined;
}

/** Finds the place in the markup of an error from the running page. */
export function placeProblem(doc: Text, elements: SourceElement[], problem: Problem): Diagnostic {
  const mark = ({ from, to }: Span, message = problem.message): Diagnostic => ({
    from,
    to,
    message,
    severity: 'error',
  });
  const shaderLine = findShaderLine(doc, elements, problem);
  // The editor shows the line, and the shader's own numbering would only confuse.
  if (shaderLine) return mark(shaderLine, problem.message.replace(/, line \d+( of \S+)?:(.*)\n.*$/s, ':$2'));

  const element = elements[problem.element ?? -1];
  if (element) {
    const topic = /^<.*?> ([\w-]+)/.exec(problem.message)?.[1].toLowerCase();
    const attribute = element.attributes.find(({ name }) => name === topic);
    return mark(attribute ? { from: attribute.from, to: attribute.value?.to ?? attribute.to } : element);
  }
  const { pageLine = 0 } = problem;
  const isInPage = pageLine >= 1 && pageLine <= doc.lines;
  return mark(isInPage ? trimmed(doc.toString(), doc.line(pageLine)) : { from: 0, to: 0 });
}
