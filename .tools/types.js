// Writes dist/types: the source's declarations, and from the manifest those for events and frameworks.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from './bundle.js';
import { tagEntries } from './tag-entries.js';

const TYPES = join(ROOT, 'dist/types');

/** What a property takes, given what it returns. */
const INPUT = `type Item = number | string | Date | null | undefined;
type Numbers = ArrayLike<number | bigint> | readonly (Item | ArrayLike<Item>)[];

type Underscored<Word> = Word extends \`\${infer First}-\${infer Rest}\` ? \`\${First}_\${Underscored<Rest>}\` : Word & string;

/** As WebGL spells a keyword. */
type Constant<Word> =
  | Uppercase<Underscored<Word>>
  | (Word extends 'clamp' ? 'CLAMP_TO_EDGE' : Word extends 'mirror' ? 'MIRRORED_REPEAT' : never)
  | (Word extends 'static' | 'dynamic' | 'stream' ? \`\${Uppercase<Word>}_DRAW\` : never);

type Written<Parsed> = Parsed extends string
  ? string extends Parsed ? string : Constant<Parsed>
  : string | (Parsed extends ArrayLike<number> ? Numbers | number : never);

export type Input<Parsed> = Parsed | Written<NonNullable<Parsed>> | null | undefined;
`;

/** A decorator cannot give a field's setter a wider type than its getter, so the declarations do. */
function widenSetters(declarations, classes) {
  return declarations.replace(/^export declare (?:abstract )?class (\w+)[^]*?^}/gm, (body, className) => {
    const attributes = classes.find(({ name }) => name === className)?.attributes ?? [];
    return body.replace(/^ {4}(\w+)\??: (.+);$/gm, (line, name, type) =>
      // A field of type `any` hides a method of every element, which an accessor may not do.
      type !== 'any' && attributes.some(({ fieldName }) => fieldName === name)
        ? `    get ${name}(): ${type};\n    set ${name}(value: Input<${type}>);`
        : line,
    );
  });
}

/** The pointer events that a shape fires, as React spells them. */
const SHAPE_EVENTS = [
  ...['Click', 'DoubleClick', 'ContextMenu'],
  ...['Down', 'Up', 'Move', 'Over', 'Out', 'Enter', 'Leave', 'Cancel'].map((name) => `Pointer${name}`),
];
const domName = (name) => name.replace('Double', 'dbl').toLowerCase();
const unionOf = (names) => names.map((name) => `'${name}'`).join(' | ');

/** Merges with the class, so that a listener on a shape knows `point` and `index`. */
const SHAPE_LISTENERS = `
type ShapeEventName = ${unionOf(SHAPE_EVENTS.map(domName))};
type ShapeEventMap = Omit<HTMLElementEventMap, ShapeEventName> & Record<ShapeEventName, import('../../entries/index.js').GlPointerEvent>;
export interface GlShape {
${['add', 'remove']
  .map(
    (
      verb,
    ) => `  ${verb}EventListener<K extends keyof ShapeEventMap>(type: K, listener: (this: this, event: ShapeEventMap[K]) => void, options?: boolean | AddEventListenerOptions): void;
  ${verb}EventListener(...args: Parameters<HTMLElement['${verb}EventListener']>): void;`,
  )
  .join('\n')}
}
export {};
`;

function emitDeclarations(classes) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  // `npm run lint` checks the types.
  const program = ts.createProgram(fileNames, { ...options, outDir: TYPES, noCheck: true });
  program.emit(undefined, (path, text) => {
    const toRoot = '../'.repeat(path.slice(TYPES.length).split('/').length - 2) || './';
    const widened = widenSetters(text, classes);
    const imports = [
      widened !== text && `import type { Input } from '${toRoot}input.js';\n`,
      path.endsWith('/core/index.d.ts') && `import '${toRoot}events.js';\n`,
    ];
    ts.sys.writeFile(
      path,
      imports.filter(Boolean).join('') +
        widened +
        (path.endsWith('/core/dom/shape.d.ts') ? SHAPE_LISTENERS : ''),
    );
  });
}

const comment = ({ description }) => (description ? `/** ${description.replace(/\s+/g, ' ')} */ ` : '');
const block = (lines) => `{\n${lines.map((line) => `  ${line.replaceAll('\n', '\n  ')};\n`).join('')}}`;

function eventTypes(tags) {
  const events = new Map(tags.flatMap(({ events = [] }) => events).map((event) => [event.name, event]));
  const lines = [...events.values()]
    .filter(({ name }) => name.startsWith('gl-'))
    .map(
      (event) =>
        `${comment(event)}'${event.name}': ${event.type?.text.replace(/\bGl\w+/g, 'gl.$&') ?? 'Event'}`,
    );
  return `import type * as gl from './entries/index.js';

export interface GlEventMap ${block(lines)}

declare global {
  interface GlobalEventHandlersEventMap extends GlEventMap {}
}
`;
}

/** An attribute binds under its own name or its property's, and takes what the property's setter takes. */
function attributeTypes(tags) {
  const interfaceOf = ({ name: className, attributes = [], members = [] }) => {
    const line = (name, item, field = name) =>
      `${comment(item)}'${name}'?: Setter<gl.${className}['${field}']>`;
    return block([
      ...attributes
        .filter(({ fieldName }) => fieldName)
        .flatMap((item) =>
          [...new Set([item.name, item.fieldName])].map((name) => line(name, item, item.fieldName)),
        ),
      ...members
        .filter(({ kind, readonly, attribute }) => kind === 'field' && !readonly && !attribute)
        .map((item) => line(item.name, item)),
      ...(members.some(({ name }) => name === 'uniforms')
        ? ['[uniform: `u_${string}` | `uniform${"-" | Uppercase<string>}${string}`]: unknown']
        : []),
    ]);
  };
  return `import type * as gl from './entries/index.js';
import type { Input } from './input.js';

type Setter<Parsed> = Input<Parsed> | (Parsed extends gl.Matrix4 ? ArrayLike<number> | DOMMatrixReadOnly : never);

export interface GlAttributes ${block(tags.map((tag) => `${comment(tag)}'${tag.tagName}': ${interfaceOf(tag)}`))}
`;
}

/**
 * `props` is the framework's type for an element named `Tag`, and `handler` its name for the event `Name`.
 * `pointerHandler` names its listener for a shape's event, and `pointerEvent` is what that is given.
 */
function frameworkTypes({
  imports,
  props,
  handler,
  pointerHandler,
  pointerEvent,
  augmentation,
  wrap = (type) => type,
}) {
  return `${imports}
import type { GlPointerEvent, GlShape } from './entries/index.js';
import type { GlAttributes } from './attributes.js';
import type { GlEventMap } from './events.js';

type Handlers = { [Name in keyof GlEventMap as ${handler}]?: (event: GlEventMap[Name]) => void };
type PointerHandlers<Tag extends keyof GlAttributes> = HTMLElementTagNameMap[Tag] extends GlShape
  ? { [Name in ${unionOf(SHAPE_EVENTS.map(pointerHandler))}]?: (event: ${pointerEvent}) => void }
  : {};
type OwnProps<Tag extends keyof GlAttributes> = GlAttributes[Tag] & PointerHandlers<Tag>;
type Props<Tag extends keyof GlAttributes> = Omit<${props}, keyof OwnProps<Tag>> & OwnProps<Tag> & Handlers;
type GlTags = { [Tag in keyof GlAttributes]: ${wrap('Props<Tag>')} };

${augmentation}
`;
}

const FRAMEWORKS = {
  react: {
    imports: "import type { DetailedHTMLProps, HTMLAttributes, PointerEvent } from 'react';",
    props: 'DetailedHTMLProps<HTMLAttributes<HTMLElementTagNameMap[Tag]>, HTMLElementTagNameMap[Tag]>',
    handler: '`on${Name}`',
    pointerHandler: (name) => `on${name}`,
    pointerEvent: 'PointerEvent<HTMLElementTagNameMap[Tag]> & { nativeEvent: GlPointerEvent }',
    augmentation:
      "declare module 'react' {\n  namespace JSX {\n    interface IntrinsicElements extends GlTags {}\n  }\n}",
  },
  vue: {
    imports: "import type { HTMLAttributes, PublicProps } from 'vue';",
    props: 'HTMLAttributes & PublicProps',
    handler: 'Name extends `gl-${infer Rest}` ? `onGl${Capitalize<Rest>}` : never',
    pointerHandler: (name) => `on${name[0]}${domName(name).slice(1)}`,
    pointerEvent: 'GlPointerEvent',
    wrap: (props) => `new () => HTMLElementTagNameMap[Tag] & { $props: ${props} }`,
    augmentation: "declare module 'vue' {\n  interface GlobalComponents extends GlTags {}\n}",
  },
  svelte: {
    imports: "import type { HTMLAttributes } from 'svelte/elements';",
    props: 'HTMLAttributes<HTMLElementTagNameMap[Tag]>',
    handler: '`on${Name}`',
    pointerHandler: (name) => `on${domName(name)}`,
    pointerEvent: 'GlPointerEvent & { currentTarget: HTMLElementTagNameMap[Tag] }',
    augmentation: "declare module 'svelte/elements' {\n  interface SvelteHTMLElements extends GlTags {}\n}",
  },
};

export function writeTypes({ classes, tags }) {
  emitDeclarations(classes);
  for (const [tag, source] of tagEntries()) ts.sys.writeFile(join(TYPES, 'entries', `${tag}.d.ts`), source);
  const auto = "import './entries/index.js';\n\nexport {};\n";
  const files = { auto, input: INPUT, events: eventTypes(tags), attributes: attributeTypes(tags) };
  for (const [name, framework] of Object.entries(FRAMEWORKS)) files[name] = frameworkTypes(framework);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(TYPES, `${name}.d.ts`), text);
}
