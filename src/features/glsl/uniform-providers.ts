import { spelling } from '../../core/dom/hooks.js';
import { isOwnName } from '../../core/render/authored.js';
import { chunkProvider, type BindingOptions } from '../../core/render/draw-bindings.js';
import { anyCase, inherit, type ShaderCode } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import { authorValueProvider, findGiven } from './author-values.js';
import { builtInProvider } from './built-in-uniforms.js';
import { defaultOf, uniformComments } from './defaults.js';
import { inspectShader } from './inspect.js';
import { matrixProviders, spanOf } from './matrix-uniforms.js';
import { authorName } from './upgrade.js';

/** Only a given name that the program lacks can be misspelt, so most pages never load the code that suggests names. */
function checkSpelling(node: SceneNode, declared: string[], fragment: ShaderCode | undefined): void {
  const rootOf = (name: string): string => name.replace(/[.[].*/, '');
  // The compiler drops a uniform that only the library reads, such as a blur's radius.
  const written = fragment ? uniformComments(fragment).keys() : [];
  const known = new Set([...declared, ...written].map(rootOf).flatMap((name) => [name, anyCase(name)]));
  const isUnknown = (key: string): boolean => !known.has(rootOf(key));
  if (inherit(node, true, ({ uniforms }) => [...(uniforms?.keys() ?? [])].find(isUnknown)))
    spelling.use((feature) => node.graph && feature.checkUniforms(node, declared));
}

/** By name, what feeds those of a program's uniforms that are set, or have defaults or built-in names. */
export function uniformProviders({
  node,
  program,
  linked,
  warns,
}: BindingOptions): Map<string, UniformProvider> {
  const { uniforms: compiled, samplers } = linked.program!;
  const inVertexStage = new Set(
    program.vertex && inspectShader(program.vertex, 'vertex').uniforms.map(({ name }) => name),
  );
  const uniforms = compiled.map(({ name: compiledName, type }) => {
    const name = authorName(compiledName);
    const fallback = defaultOf(program.fragment, name, type) ?? defaultOf(program.vertex, name, type);
    const chosen =
      (isOwnName(name) ? undefined : authorValueProvider(node, name, type, fallback)) ??
      chunkProvider(program, name) ??
      (fallback && (() => fallback));
    return { name, type, chosen, given: !!chosen, inVertexStage: inVertexStage.has(name) };
  });
  // A camera's matrix holds all the factors, so none is missing if that is what places the vertices.
  const placesVertices = (name: string): unknown =>
    findGiven(node, name, true)?.[0].toClip &&
    (spanOf(name) ?? program.vertex!.code.match(`gl_Position *=[^;]*\\b${name}\\b`));
  const providers = matrixProviders(
    uniforms.filter(({ type }) => /^mat[34]$/.test(type.name) && type.length < 2),
    node.graph!.strict || [...inVertexStage].some(placesVertices),
  );
  for (const { name, type, chosen } of uniforms) {
    const provide =
      chosen ??
      providers.get(name) ??
      (isOwnName(name) ? undefined : builtInProvider(name, type, linked.samplers));
    if (provide) providers.set(name, provide);
  }
  const declared = [...compiled, ...samplers]
    .map(({ name }) => authorName(name))
    .filter((name) => !isOwnName(name));
  if (warns && declared.length) checkSpelling(node, declared, program.fragment);
  return providers;
}
