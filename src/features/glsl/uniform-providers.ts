import { spelling } from '../../core/dom/hooks.js';
import { isOwnName } from '../../core/render/authored.js';
import { chunkProvider, type BindingOptions } from '../../core/render/draw-bindings.js';
import { anyCase, inherit } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { UniformProvider } from '../../core/scene/shader-chunk.js';
import { authorValueProvider } from './author-values.js';
import { builtInProvider } from './built-in-uniforms.js';
import { inspectShader } from './inspect.js';
import { matrixProviders } from './matrix-uniforms.js';
import { authorName } from './upgrade.js';

/** Only a given name that the program lacks can be misspelt, so most pages never load the code that suggests names. */
function checkSpelling(node: SceneNode, declared: string[]): void {
  const rootOf = (name: string): string => name.replace(/[.[].*/, '');
  const known = new Set(declared.map(rootOf).flatMap((name) => [name, anyCase(name)]));
  const isUnknown = (key: string): boolean => !known.has(rootOf(key));
  if (inherit(node, true, ({ uniforms }) => [...(uniforms?.keys() ?? [])].find(isUnknown)))
    spelling.use((feature) => node.graph && feature.checkUniforms(node, declared));
}

/** By name, what feeds those of a program's uniforms that the author sets, or that have built-in names. */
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
    const chosen =
      (isOwnName(name) ? undefined : authorValueProvider(node, name, type)) ?? chunkProvider(program, name);
    return { name, type, chosen, given: !!chosen, inVertexStage: inVertexStage.has(name) };
  });
  const providers = matrixProviders(
    uniforms.filter(({ type }) => /^mat[34]$/.test(type.name) && type.length < 2),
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
  if (warns && declared.length) checkSpelling(node, declared);
  return providers;
}
