import {
  snippetCompletion,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { SyntaxNode } from '@lezer/common';
import tags, { type Tag } from 'virtual:tags';

const SLOTS = [...new Set(tags.flatMap((tag) => tag.slots))];

const plain = (description = ''): string => description.replaceAll('`', '');

/** The keywords that an attribute of this type takes, if it takes keywords. */
const keywordsOf = (type: string): string[] =>
  type === 'boolean' ? ['true', 'false'] : [...type.matchAll(/'(.+?)'/g)].map((match) => match[1]);

function completeAttribute({ name, type, description }: Tag['attributes'][number]): Completion {
  const completion = { label: name, type: 'property', info: plain(description), boost: 1 };
  if (type === 'boolean') return completion;
  const snippet = snippetCompletion(`${name}="\${}"`, completion);
  return {
    ...snippet,
    apply(view, ...rest): void {
      if (typeof snippet.apply === 'function') snippet.apply(view, ...rest);
      if (keywordsOf(type).length) startCompletion(view);
    },
  };
}

/** Offers the library's tags, their attributes and their keywords. HTML's own come from its language. */
export function completeFromManifest(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const read = (node: SyntaxNode | null | undefined): string =>
    node ? state.sliceDoc(node.from, node.to).toLowerCase() : '';
  const word = context.matchBefore(/[\w-]*/)!;
  const offer = (options: Completion[]): CompletionResult => ({
    from: word.from,
    options,
    validFor: /^[\w-]*$/,
  });

  if (context.matchBefore(/<[\w-]*/))
    return offer(
      tags.map(({ name, description }) => ({
        label: name,
        type: 'type',
        info: plain(description),
        boost: 1,
      })),
    );

  const node = syntaxTree(state).resolveInner(pos, -1);
  let opening: SyntaxNode | null = node;
  while (opening && !/^(Open|SelfClosing)Tag$/.test(opening.name)) opening = opening.parent;
  if (!opening || node.name === 'EndTag') return null;
  const attributes = tags.find(({ name }) => name === read(opening.getChild('TagName')))?.attributes ?? [];

  if (/AttributeValue$|^Is$/.test(node.name)) {
    const name = read(node.parent?.firstChild);
    const type = attributes.find((attribute) => attribute.name === name)?.type ?? '';
    return offer((name === 'slot' ? SLOTS : keywordsOf(type)).map((label) => ({ label, type: 'constant' })));
  }
  if (!word.text && !context.explicit) return null;
  const present = opening.getChildren('Attribute').filter(({ from }) => from !== word.from);
  const taken = present.map((attribute) => read(attribute.firstChild));
  return offer(attributes.filter(({ name }) => !taken.includes(name)).map(completeAttribute));
}
