import { h, type ComponentChild } from 'preact';
import type { GlContainer } from '../../../core/dom/container.js';
import type { GlResource } from '../../../core/dom/resource.js';
import { meaningOf } from '../../export/tidy/glossary.js';
import { elementOf } from '../../export/trace/capture.js';
import type { ActiveUniform, Draw } from '../../export/trace/objects.js';
import { givenUniform } from '../../export/trace/tags.js';
import type { Session } from '../session.js';
import { tagLink } from '../ui/parts.js';

/** What the built-in uniforms follow, by a part of their names. */
const BUILT_IN: [RegExp, string][] = [
  [/channel|.{3}resolution/i, 'its texture'],
  [/time|delta|frame/i, 'the scene’s clock'],
  [/date/i, 'the date and the time of day'],
  [/mouse|hover/i, 'the pointer'],
  [/resolution|width|height|size|ratio/i, 'the size of the picture'],
  [/color/i, 'the shape’s colour'],
  [/camera/i, 'the camera'],
];

const code = (text: string): ComponentChild => h('code', null, text);

/** Where the value of a uniform came from, in the order in which the renderer looks. */
export function sourceOf(
  session: Session,
  { origin }: Draw,
  { name: compiled, type }: ActiveUniform,
): ComponentChild {
  const { node, options } = origin!;
  const { builtInProvider, defaultOf, matrixProviders } = session.internals;
  const name = compiled.replaceAll('gle_es1_', '');
  if (name.startsWith('gle_'))
    return `The library: ${meaningOf(name) ?? 'a value for its own part of the shader'}`;

  const [value, holder] = givenUniform(node, name) ?? [];
  const element = holder && (elementOf(holder.owner) as GlContainer | undefined);
  if (element) {
    const child = [...element.children].find((each) => (each as GlResource).providedUniform === value);
    if (child) return tagLink(session, child);
    const key = (value as { name?: string }).name ?? name;
    const attribute = [key, `uniform-${key}`].find(
      (each) => element.getAttribute(each) === (value as { raw?: unknown }).raw,
    );
    return [
      attribute ? ['The attribute ', code(attribute)] : ['The property ', code(`uniforms.${key}`)],
      ' of ',
      tagLink(session, element),
    ];
  }

  const { chunks, vertex, fragment } = options.program;
  const isProvided = chunks.some(({ uniforms }) => uniforms && Object.hasOwn(uniforms, name));
  if (!isProvided && (defaultOf(fragment, name, type) ?? defaultOf(vertex, name, type)))
    return 'The default in the shader’s comment';
  if (type.columns > 2 && matrixProviders([{ name, given: false, inVertexStage: true }], false).has(name))
    return 'Built in: the transforms of the tags and the camera';
  if (!isProvided && !builtInProvider(name, type, options.linked.samplers))
    return 'Nothing sets it, so it is 0';
  return `Built in: ${BUILT_IN.find(([pattern]) => pattern.test(name))?.[1] ?? 'the library sets it by its name'}`;
}
