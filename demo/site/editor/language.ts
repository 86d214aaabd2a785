import { html } from '@codemirror/lang-html';
import { tagHighlighter, tags } from '@lezer/highlight';
import { glsl } from './glsl.js';

const { parser } = glsl.language;

/** HTML, with GLSL in the elements that hold shaders. */
export const markup = html({
  nestedLanguages: [
    { tag: 'script', attrs: ({ type = '' }) => /shader|glsl|vertex|fragment/i.test(type), parser },
    { tag: 'textarea', parser },
  ],
});

/** The classes are coloured in styles/code.css. */
export const highlighter = tagHighlighter([
  { tag: [tags.tagName, tags.keyword, tags.heading], class: 'code-red' },
  { tag: [tags.attributeName, tags.typeName, tags.propertyName], class: 'code-blue' },
  { tag: [tags.attributeValue, tags.string, tags.number, tags.atom, tags.bool], class: 'code-green' },
  { tag: [tags.standard(tags.variableName), tags.function(tags.variableName)], class: 'code-violet' },
  { tag: [tags.comment, tags.meta, tags.angleBracket], class: 'code-faint' },
]);
