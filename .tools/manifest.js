// Reads custom-elements.json out of the source. The analyzer does the classes and their JSDoc, and the
// plugin here adds what is particular to this library: its attribute decorators.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { ROOT } from './bundle.js';

const kebabCase = (name) => name.replace(/[A-Z]/g, '-$&').toLowerCase();
const oneLine = (text) => text?.replace(/\s*\n\s*/g, ' ');

/** Most are called with a parser, and `@stateAttribute` is not called. */
function attributeDecorator(member) {
  const decorators = (ts.getDecorators(member) ?? []).map(({ expression }) => expression);
  return decorators.find((each) => /attribute$/i.test((each.expression ?? each).getText()));
}

/** Spells keywords out, where the source has a name for their union. */
function typeText(checker, member) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(member));
  const isKeywords = type.isUnion() && type.types.every((part) => part.isStringLiteral());
  if (isKeywords)
    return type.types
      .map(({ value }) => `'${value}'`)
      .sort()
      .join(' | ');
  return (member.type?.getText() ?? checker.typeToString(type)).replace(/ \| undefined$/, '');
}

/** The default as it would be written in an attribute, if the source gives it as a literal. */
function defaultText(checker, node) {
  if (!node) return undefined;
  if (ts.isArrayLiteralExpression(node)) {
    const parts = node.elements.map((part) => defaultText(checker, part));
    return parts.includes(undefined) ? undefined : parts.join(' ') || undefined;
  }
  const type = checker.getTypeAtLocation(node);
  if (type.flags & ts.TypeFlags.BooleanLiteral) return checker.typeToString(type);
  return type.isLiteral() && type.value !== '' ? String(type.value) : undefined;
}

function attributesPlugin(checker) {
  return {
    name: 'attribute-decorators',
    analyzePhase({ node, moduleDoc }) {
      const classDoc =
        ts.isClassDeclaration(node) && moduleDoc.declarations.find(({ name }) => name === node.name?.text);
      if (!classDoc) return;
      for (const member of node.members.filter((member) => member.name && !ts.isSetAccessor(member))) {
        const field = classDoc.members?.find(({ name }) => name === member.name.getText());
        const decorator = attributeDecorator(member);
        const isMarked = ts.getJSDocTags(member).some(({ tagName }) => tagName.text === 'attr');
        if (!field || !(decorator || isMarked)) continue;
        const name = kebabCase(field.name);
        const fallback = defaultText(checker, decorator?.arguments?.[1]);
        const { description } = Object.assign(field, {
          attribute: name,
          type: { text: typeText(checker, member) },
        });
        classDoc.attributes = (classDoc.attributes ?? []).filter((other) => other.name !== name);
        classDoc.attributes.push({
          name,
          fieldName: field.name,
          type: field.type,
          default: fallback,
          description,
        });
      }
    },
  };
}

/** What `GlElement` declares is for the authors of tags, not for their users. */
const isForUsers = ({ static: isStatic, name, privacy = 'public', description, inheritedFrom }) =>
  !isStatic &&
  !name.startsWith('#') &&
  privacy === 'public' &&
  description &&
  inheritedFrom?.name !== 'GlElement';

function tidy({ name, tagName, description, superclass, attributes, members, events, slots, cssParts }) {
  const plain = (list) =>
    list?.map((item) => ({
      ...item,
      description: oneLine(item.description),
      inheritedFrom: item.inheritedFrom && { name: item.inheritedFrom.name },
    }));
  return {
    kind: 'class',
    name,
    customElement: true,
    tagName,
    description,
    superclass: { name: superclass.name },
    attributes: plain(attributes),
    members: plain(members?.filter(isForUsers)),
    events: plain(events?.filter((event) => event.description)),
    slots: plain(slots),
    cssParts: plain(cssParts),
  };
}

function moduleOf(declaration) {
  const { name, tagName } = declaration;
  return {
    kind: 'javascript-module',
    path: `dist/tags/${tagName}.js`,
    declarations: [declaration],
    exports: [
      { kind: 'js', name, declaration: { name } },
      { kind: 'custom-element-definition', name: tagName, declaration: { name } },
    ],
  };
}

/** Returns the manifest, and `classes`: every element class, the ones that tags extend included. */
export function analyze() {
  const options = {
    strict: true,
    target: 'esnext',
    module: 'esnext',
    moduleResolution: 'bundler',
    types: [],
  };
  const program = ts.createProgram(
    [join(ROOT, 'src/entries/index.ts')],
    ts.convertCompilerOptionsFromJson(options).options,
  );
  const sources = program.getSourceFiles();
  const modules = sources.filter(({ fileName }) =>
    /^src.(core.dom|features)./.test(relative(ROOT, fileName)),
  );
  const analyzed = create({ modules, plugins: [attributesPlugin(program.getTypeChecker())] });
  const classes = analyzed.modules
    .flatMap(({ declarations }) => declarations)
    .filter(({ kind, name }) => kind === 'class' && /^Gl[A-Z]/.test(name))
    .map(tidy);
  // In the order in which the features are listed in the entry, and the tags in each feature.
  const entry = join(ROOT, 'src/entries/index.ts');
  const listing = [...readFileSync(entry, 'utf8').matchAll(/export \* from '(.+)\.js'/g)]
    .map(([, path]) => readFileSync(join(entry, '..', `${path}.ts`), 'utf8'))
    .join();
  const order = ({ tagName }) => listing.indexOf(`define('${tagName}'`);
  const tags = classes.filter(({ tagName }) => tagName).sort((a, b) => order(a) - order(b));
  return { manifest: { schemaVersion: analyzed.schemaVersion, modules: tags.map(moduleOf) }, classes, tags };
}
