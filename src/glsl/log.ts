import { authorName } from './raise.js';
import { ShaderError, type ShaderText } from './text.js';

/** `ERROR: 0:12: cause` from the browser's translator, or `0:12(5): error: cause` from a Mesa driver. */
const ERROR = /^(?:ERROR: -?\d+:(-?\d+|\?) ?|\d+:(\d+)\(\d+\): error): *(.*)/m;

/** The first error in a compiler's or linker's log, placed on the author's line. */
export function explainLog(log: string, compiled: ShaderText): ShaderError {
  const [, line, driverLine, cause = log] = ERROR.exec(log) ?? [];
  const message = authorName(cause)
    .replace(/\bgle_(?=Frag)/g, 'gl_')
    .replace(/\bgle_main\b/g, 'main')
    .replace(/^'' : |\0/g, '')
    .trim();
  const upToError = compiled.lines.slice(0, Math.max(+(line ?? driverLine) || 0, 0));
  // A bracket left open is noticed only in the library's lines that follow.
  const at = /syntax error|EOF/.test(message)
    ? upToError.findLast((source) => source?.text.trim())
    : upToError.at(-1);
  return new ShaderError(message || 'the driver gave no reason', at);
}
