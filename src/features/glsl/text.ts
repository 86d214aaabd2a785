import type { ShaderCode, SourceLine } from '../../core/scene/material-overrides.js';

/** A fault in a shader. The message is the cause alone. */
export class ShaderError extends Error {
  at?: SourceLine;

  constructor(message: string, at?: SourceLine) {
    super(message);
    this.at = at;
  }
}

const MAX_CHARACTERS = 2e6;

/** Refuses a shader that is too long, its includes counted. */
export function checkLength(length: number, at?: SourceLine): void {
  if (length > MAX_CHARACTERS) {
    throw new ShaderError(`the shader is over the limit of ${MAX_CHARACTERS} characters`, at);
  }
}

/**
 * Cleans up text as it is typed, pasted or saved. Lines of a file are numbered as an editor shows them;
 * those of text in a page (no `file`, or `#id`) count from the first that is not blank.
 */
export function readShaderText(raw: string, file?: string): ShaderCode {
  checkLength(raw.length);
  const texts = raw
    .replace(/\p{Cf}/gu, '') // Invisible: byte order marks, zero-width spaces, soft hyphens.
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map((text) => text.replace(/[^\S\t]/g, ' '));
  if (!file || file[0] === '#') {
    const first = texts.findIndex((text) => text.trim());
    texts.splice(0, first);
  }
  return { code: texts.join('\n'), lines: texts.map((text, index) => ({ file, line: index + 1, text })) };
}

/** Puts texts one after another, each on lines of its own. Strings are the library's lines. */
export function joinShaderTexts(...parts: (ShaderCode | string)[]): ShaderCode {
  const texts = parts.map((part) =>
    typeof part === 'string' ? { code: part, lines: part.split('\n').map(() => undefined) } : part,
  );
  return { code: texts.map((text) => text.code).join('\n'), lines: texts.flatMap((text) => text.lines) };
}
