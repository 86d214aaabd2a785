// Writes docs/elements.md. Each attribute is described once, under the class that declares it.

/** Headings and introductions for the classes that tags share. Any other is folded into the tags that extend it. */
const SHARED = {
  GlContainer: [
    'Shaders and textures',
    'Set on a shape, these serve that shape. Set on a scene or group, they serve each shape inside that has none of its own. An attribute named `u_NAME` sets the uniform `u_NAME`, and `uniform-NAME` sets the uniform `NAME`.',
  ],
  GlNode: [
    'Transforms',
    'A vertex is scaled, rotated and moved, then put through `transform`, then through the transforms of the tags around it.',
  ],
  GlShape: ['Shapes', 'For every tag that draws.'],
};

const TYPE_NAMES = {
  boolean: 'Boolean',
  number: 'Number',
  string: 'Text',
  Color: 'Colour',
  Vec3: 'Numbers',
  Rectangle: 'Numbers',
  'unknown[]': 'List',
  'LayoutPart[]': 'Text',
  NumberArray: 'Numbers',
  'number[]': 'Numbers',
  Reference: 'Reference',
  PictureSource: 'Reference',
};

const INTRODUCTION = `# Element reference

<!-- \`npm run build\` writes this file from the JSDoc in src. Edit that instead. -->

Every attribute is live, and has a camelCase property (\`clear-color\` is \`clearColor\`). A property takes the
attribute's text or a rich value, such as a number or a typed array, and returns the parsed value. Removing an
attribute, or assigning \`null\` or \`undefined\`, restores its default. A bad value raises \`gl-error\`.

| Value | Written as |
| --- | --- |
| Boolean | Present or empty for true, \`"false"\` for false. |
| Keyword | In any case. WebGL's names work too, such as \`TRIANGLE_STRIP\`. |
| Numbers | Separated by spaces, commas, semicolons or line ends. Brackets and comments are ignored. |
| Angle | Degrees, or with \`deg\`, \`rad\` or \`turn\`. |
| Colour | Any CSS colour, \`var(--name)\` and \`currentColor\` included, or three or four numbers from 0 to 1. |
| Reference | \`#id\` for an element in the same document or shadow root. Other text is a URL. |`;

const code = (text) => (text ? `\`${text}\`` : '');
/** Markdown would take a tag outside backticks for HTML. */
const prose = (text = '') =>
  text.replace(/`[^`]*`|(<[a-z][\w-]*>)/g, (whole, tag) => (tag ? code(tag) : whole));
const title = ({ name, tagName }) => (tagName ? code(`<${tagName}>`) : SHARED[name][0]);
const link = (item) => `[${title(item)}](#${item.tagName ?? title(item).toLowerCase().replaceAll(' ', '-')})`;

function table(heads, rows) {
  if (rows.length === 0) return [];
  const line = (cells) => `| ${cells.map((cell) => prose(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [[heads, heads.map(() => '---'), ...rows].map(line).join('\n')];
}

function describeAttribute({ name, type, default: fallback, description }) {
  const keywords = /^'.*'$/.test(type?.text) && type.text.replaceAll("'", '`').replaceAll(' |', ',');
  return [code(name), keywords || (TYPE_NAMES[type?.text] ?? code(type?.text)), code(fallback), description];
}

function describeMember({ kind, name, parameters = [], readonly, description }) {
  const list = parameters.map((each) => each.name + (each.optional || each.default ? '?' : '')).join(', ');
  return [
    kind === 'method' ? code(`${name}(${list})`) : code(name) + (readonly ? ' (read-only)' : ''),
    description,
  ];
}

function section(item, documented, classes) {
  const ancestors = [];
  for (let at = item; (at = classes.find(({ name }) => name === at.superclass.name));) ancestors.push(at);
  const parents = ancestors.filter((ancestor) => documented.includes(ancestor));
  const own = (key) =>
    (item[key] ?? []).filter(({ name, description }) =>
      parents.every(
        (parent) => !parent[key]?.some((it) => it.name === name && it.description === description),
      ),
    );
  const named = (key) => own(key).map(({ name, description }) => [code(name) || '(default)', description]);
  return [
    `## ${title(item)}`,
    prose(SHARED[item.name]?.[1] ?? item.description),
    ...(parents.length ? [`Also takes all of: ${parents.map(link).join(', ')}.`] : []),
    ...table(['Attribute', 'Type', 'Default', 'Meaning'], own('attributes').map(describeAttribute)),
    ...table(
      ['Property or method', 'Meaning'],
      own('members')
        .filter(({ attribute }) => !attribute)
        .map(describeMember),
    ),
    ...table(['Event', 'When'], named('events')),
    ...table(['Slot', 'Holds'], named('slots')),
    ...table(['CSS part', 'Is'], named('cssParts')),
  ];
}

export function writeReference({ classes, tags }) {
  const shared = Object.keys(SHARED).map((name) => classes.find((item) => item.name === name));
  const documented = [...tags, ...shared];
  const contents = [
    `Tags: ${tags.map(link).join(', ')}.`,
    `Shared by several tags: ${shared.map(link).join(', ')}.`,
  ];
  const sections = documented.flatMap((item) => section(item, documented, classes));
  return `${[INTRODUCTION, ...contents, ...sections].join('\n\n')}\n`;
}
