// A minifier leaves template strings alone, so this shrinks those that hold GLSL or CSS.
import { parseSync, Visitor } from 'vite';

/** Keeps the line ends around directives and interpolated text, and before `in` and `out`, which are found by line. */
function minifyGlsl(text) {
  return text
    .replace(/\/\/.*/g, '')
    .replace(/\s*\n\s*/g, '\n')
    .replace(/^[^#\n]+$/gm, (line) =>
      line
        .replace(/ *([=,;(){}?:<>*/%&|^]|[-+!]=) */g, '$1')
        // A sign that follows could join with the operator, and an interpolated number may have one.
        .replace(/(?<=[\w.)\]]) ?([-+]) (?=[\w.(])/g, '$1'),
    )
    .replace(/(?<=(?:^|\n)[^#\n]*[;{},(?:=])\n(?![#\0]|$|(?:flat |in |out ))/g, '');
}

function minifyCss(text) {
  return text
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,>]) ?|(:) /g, '$1$2')
    .replace(/\b0(?=\.\d)/g, '')
    .replaceAll(';}', '}');
}

function minifierAfter(code) {
  if (/\/\* glsl \*\/\s*$/.test(code)) return minifyGlsl;
  if (/(\bcss|\/\* css \*\/\s*)$/.test(code)) return minifyCss;
}

export function minifyTemplates() {
  return {
    name: 'minify-templates',
    enforce: 'pre',
    transform(code, id) {
      if (!id.endsWith('.ts') || !/css`|\/\* (glsl|css) \*\//.test(code)) return;
      const edits = [];
      new Visitor({
        TemplateLiteral({ start, quasis }) {
          const minify = minifierAfter(code.slice(Math.max(0, start - 40), start));
          if (!minify) return;
          // The parts are minified as one text, so that each knows what kind of line it is on.
          const parts = minify(quasis.map(({ value }) => value.raw).join('\0')).split('\0');
          if (parts.length !== quasis.length) return;
          quasis.forEach((quasi, i) => edits.push([quasi.start + 1, quasi.value.raw.length, parts[i]]));
        },
      }).visit(parseSync(id, code).program);
      for (const [start, length, text] of edits.sort(([a], [b]) => b - a)) {
        code = code.slice(0, start) + text + code.slice(start + length);
      }
      return { code, map: null };
    },
  };
}
