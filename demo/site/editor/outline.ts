import { htmlLanguage } from '@codemirror/lang-html';
import type { SyntaxNode } from '@lezer/common';

export interface Span {
  from: number;
  to: number;
}

export interface SourceAttribute extends Span {
  name: string;
  /** Without its quotes. */
  value?: Span;
}

/** An element as it stands in the text. The span is that of its name in the opening tag. */
export interface SourceElement extends Span {
  name: string;
  attributes: SourceAttribute[];
  /** From its opening tag to its closing tag. */
  whole: Span;
  /** What lies between its tags. */
  content: Span;
  selfClosing: boolean;
}

/** Lists the elements of some markup, in document order. */
export function outline(text: string): SourceElement[] {
  const named = ({ from, to }: Span): Span & { name: string } => ({
    from,
    to,
    name: text.slice(from, to).toLowerCase(),
  });
  const readAttribute = (node: SyntaxNode): SourceAttribute => {
    const quoted = node.getChild('AttributeValue');
    const value = quoted
      ? { from: quoted.from + 1, to: quoted.to - 1 }
      : node.getChild('UnquotedAttributeValue');
    return { ...named(node.firstChild!), value: value ?? undefined };
  };

  const elements: SourceElement[] = [];
  htmlLanguage.parser.parse(text).iterate({
    enter({ name, node }): void {
      const tag = name === 'Element' ? node.firstChild : null;
      const tagName = tag?.getChild('TagName');
      if (!tag || !tagName) return;
      elements.push({
        ...named(tagName),
        attributes: tag.getChildren('Attribute').map(readAttribute),
        whole: node,
        content: { from: tag.to, to: node.getChild('CloseTag')?.from ?? node.to },
        selfClosing: text.endsWith('/>', tag.to),
      });
    },
  });
  return elements;
}

export const isLibraryTag = ({ name }: SourceElement): boolean => name.startsWith('gl-');

export function attributeText(text: string, element: SourceElement, name: string): string | undefined {
  const { value } = element.attributes.find((attribute) => attribute.name === name) ?? {};
  return value && text.slice(value.from, value.to);
}

export const contains = (outer: Span, inner: Span): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;

export const SHADER_HOLDERS = ['script', 'pre', 'textarea'];

export const isLibraryScript = (text: string, element: SourceElement): boolean =>
  element.name === 'script' &&
  /(^|\/)gl-elements(\.min)?\.js$/.test(attributeText(text, element, 'src') ?? '');

/** Whether it is a script of the page's own, rather than a shader, data or the library. */
export const isJavaScript = (text: string, element: SourceElement): boolean =>
  element.name === 'script' &&
  !isLibraryScript(text, element) &&
  /^$|module|javascript|importmap/i.test(attributeText(text, element, 'type') ?? '');

/** Whether the page runs code of its own, whose effects an edit in place could not undo. */
export const hasScripts = (text: string, elements: SourceElement[]): boolean =>
  elements.some((element) => isJavaScript(text, element));

export type Edit = Span & { insert: string };
