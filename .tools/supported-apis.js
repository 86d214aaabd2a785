// An ESLint rule that holds code to the browserslist in package.json, by MDN's compatibility data.
// It asks TypeScript what each name refers to, so it also sees instance members and inherited ones, which
// the published plugins miss.
import { createRequire } from 'node:module';
import browserslist from 'browserslist';
import ts from 'typescript';

const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** MDN's names for browsers, where they differ from browserslist's. */
const MDN_NAMES = { ios_saf: 'safari_ios' };

const OLDEST = {};
for (const [name, version] of browserslist(null, { path: import.meta.dirname }).map((each) =>
  each.split(' '),
)) {
  const browser = MDN_NAMES[name] ?? name;
  OLDEST[browser] = Math.min(OLDEST[browser] ?? Infinity, parseFloat(version));
}

/** TypeScript's declaration of a web API links to its page on MDN, whose path is its key in the data. */
function findWebApi(declaration) {
  const documented = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const comment = documented.getFullText().slice(0, documented.getLeadingTriviaWidth());
  const path = comment.match(/\[MDN Reference\]\(\S+\/Web\/API\/([\w/]+)/)?.[1];
  return path?.split('/').reduce((feature, key) => feature?.[key], api);
}

function findBuiltIn(typeName, member) {
  const name = typeName
    .replace(/^Readonly|Constructor$/, '')
    .replace(/^\w+Iterator$|^IteratorObject$/, 'Iterator');
  const typedArray = /\d(Clamped)?Array$/.test(name) ? javascript.builtins.TypedArray[member] : undefined;
  return Object.hasOwn(javascript.builtins[name] ?? {}, member)
    ? javascript.builtins[name][member]
    : typedArray;
}

function lackedBy(feature) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST).filter(
    ([browser, oldest]) =>
      ![support[browser]]
        .flat()
        .some(
          ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }) =>
            !flags &&
            !prefix &&
            !alias &&
            !(parseFloat(removed) <= oldest) &&
            parseFloat(String(added).replace('≤', '')) <= oldest,
        ),
  );
}

export const supportedApis = {
  meta: {
    type: 'problem',
    schema: { type: 'array', items: { type: 'string', description: 'A name to allow anyway' } },
    messages: { missing: '{{name}} is missing in {{browsers}}. See browserslist in package.json.' },
  },
  create(context) {
    const { program, getTypeAtLocation, getSymbolAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const isStandard = (declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile());

    /** `owner` is the type that `node` is a member of, and is left out for a global. */
    function check(node, symbol, owner) {
      // A package of types may declare a standard name a second time.
      const declarations = symbol?.declarations?.filter(isStandard) ?? [];
      const isOwn = !!symbol?.declarations?.length && !declarations.length;
      if (isOwn || context.options.includes(node.name)) return;
      const typeName = owner?.symbol?.name ?? '';
      const builtIn = owner ? findBuiltIn(typeName, node.name) : javascript.builtins[node.name];
      // A member of a mixin, such as `body`, links to only one of the interfaces that have it.
      const webApis = api[typeName]?.[node.name] ? [api[typeName][node.name]] : declarations.map(findWebApi);
      const lacking = [builtIn, ...webApis].map(lackedBy).find(({ length }) => length);
      if (!lacking) return;
      const browsers = lacking.map((pair) => pair.join(' ')).join(', ');
      context.report({ node, messageId: 'missing', data: { name: node.name, browsers } });
    }

    function checkMember(object, property) {
      const owner = checker.getApparentType(getTypeAtLocation(object).getNonNullableType());
      check(property, owner.getProperty(property.name), owner);
    }

    return {
      // A call such as `element.checkVisibility?.()` does without a method that is missing.
      'MemberExpression[computed=false][property.type=Identifier]:not(CallExpression[optional=true] > .callee)':
        ({ object, property }) => checkMember(object, property),
      'ObjectPattern > Property[computed=false][key.type=Identifier]': ({ parent, key }) =>
        checkMember(parent, key),
      'Program:exit'() {
        const { through, variables } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier, isValueReference } of [
          ...through,
          ...variables.flatMap(({ references }) => references),
        ])
          if (isValueReference) check(identifier, getSymbolAtLocation(identifier));
      },
    };
  },
};
