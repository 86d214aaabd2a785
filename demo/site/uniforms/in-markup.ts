// Finds the uniforms of some markup, and the edit that gives each a new value.
import {
  attributeText,
  contains,
  isJavaScript,
  isLibraryTag,
  SHADER_HOLDERS,
  type Edit,
  type SourceAttribute,
  type SourceElement,
} from '../editor/outline.js';
import { attributeFor, numbersOf, parseUniforms, type Uniform } from './declarations.js';

export interface MarkupUniform extends Uniform {
  edit(value: string): Edit;
}

const MAX_CONTROLS = 40;

/** The uniforms that the library fills in, by the types at which it does. See docs/shaders.md. */
const BUILT_IN: [name: RegExp, type: RegExp][] = [
  [/^[avu]?(time|delta|pixelratio|hover|viewprogress)$|^(progress|ratio)$/, /^float$/],
  [/^[avu]?(frame|width|height)$/, /^(float|u?int)$/],
  [/^[avu]?(date|color|cameraposition)$/, /^vec[34]$/],
  [/^[avu]?mouse$|resolution$|^surfacesize$/, /vec/],
  [/^i((global)?time|timedelta|frame|framerate|date|mouse|samplerate)$/, /./],
];

const isBuiltIn = ({ name, type }: Uniform): boolean =>
  BUILT_IN.some(([names, types]) => names.test(name.replaceAll('_', '').toLowerCase()) && types.test(type));

/** A place where the markup sets a uniform. Without an `attribute`, a form control or an animation does. */
interface Setting {
  name: string;
  owner: SourceElement;
  attribute?: SourceAttribute;
}

const parentOf = (elements: SourceElement[], child: SourceElement): SourceElement | undefined =>
  elements.findLast((other) => isLibraryTag(other) && contains(other.content, child.whole));

const areNested = (a: SourceElement, b: SourceElement): boolean =>
  contains(a.whole, b.whole) || contains(b.whole, a.whole);

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function findSettings(text: string, elements: SourceElement[]): Setting[] {
  return elements.filter(isLibraryTag).flatMap((element): Setting[] => {
    const read = (name: string): string => attributeText(text, element, name) ?? '';
    if (element.name === 'gl-uniform' || element.name === 'gl-animate') {
      const name = read('name') || read('attribute').replace('uniform-', '');
      const attribute = read('for') ? undefined : element.attributes.find(({ name }) => name === 'value');
      return [{ name, attribute, owner: parentOf(elements, element) ?? element }];
    }
    return element.attributes
      .filter(({ name }) => /^(u_|uniform-).|^progress$/.test(name))
      .map((attribute) => ({
        name: text.slice(attribute.from, attribute.to).replace(/^uniform-/i, ''),
        attribute,
        owner: element,
      }));
  });
}

/** Each shader in the markup, with an element that it serves. */
function findShaders(text: string, elements: SourceElement[]): { glsl: string; owner: SourceElement }[] {
  const isShaderAttribute = ({ name }: SourceAttribute): boolean =>
    name === 'src' || name.endsWith('-shader');
  const sources = elements
    .filter(isLibraryTag)
    .flatMap((owner) =>
      owner.attributes
        .filter(isShaderAttribute)
        .map(({ name }) => ({ glsl: attributeText(text, owner, name) ?? '', owner })),
    );
  const held = elements
    .filter((element) => SHADER_HOLDERS.includes(element.name) && !isJavaScript(text, element))
    .flatMap((element) => {
      const glsl = text.slice(element.content.from, element.content.to);
      const id = `#${attributeText(text, element, 'id')}`;
      const users = sources.filter((source) => source.glsl === id).map(({ owner }) => owner);
      return (users.length ? users : [parentOf(elements, element)]).flatMap((owner) =>
        owner ? { glsl, owner } : [],
      );
    });
  return [...sources, ...held];
}

/** For a shader that is in a file, the value is all there is to go by. */
function guessType(value: string): string | undefined {
  const size = numbersOf(value)?.length;
  if (size) return size === 1 ? 'float' : size <= 4 ? `vec${size}` : undefined;
  return /^(true|false)$/.test(value) ? 'bool' : CSS.supports('color', value) ? 'vec3' : undefined;
}

/** In the order of their declarations, which adding an attribute does not change. */
export function findUniforms(text: string, elements: SourceElement[]): MarkupUniform[] {
  const settings = findSettings(text, elements);
  const shaders = findShaders(text, elements);
  const found: MarkupUniform[] = [];
  const taken = new Set<Setting>();

  const valueOf = ({ value }: SourceAttribute): string => (value ? text.slice(value.from, value.to) : '');
  function addSetting(uniform: Uniform, attribute: SourceAttribute): void {
    // The page's CSS gives it, and only the page knows what that is.
    if (/var\(|currentcolor|light-dark\(/i.test(valueOf(attribute))) return;
    const { value } = attribute;
    const to = value ? value.to + Number(/["']/.test(text[value.from - 1])) : attribute.to;
    const edit = (next: string): Edit => ({ from: attribute.to, to, insert: `="${next}"` });
    found.push({ ...uniform, value: valueOf(attribute), edit });
  }

  for (const { glsl, owner } of shaders) {
    if (found.length >= MAX_CONTROLS) break;
    for (const uniform of parseUniforms(glsl)) {
      const own = settings.filter(
        (each) => isSameName(each.name, uniform.name) && areNested(each.owner, owner),
      );
      const isDriven = own.some(({ attribute }) => !attribute);
      // The nearest setting round the shader's element hides those further out.
      const nearest = own.findLast((each) => contains(each.owner.whole, owner.whole));
      for (const setting of own.filter(
        (each) => each === nearest || contains(owner.content, each.owner.whole),
      )) {
        if (!isDriven && !taken.has(setting)) addSetting(uniform, setting.attribute!);
        taken.add(setting);
      }
      if (own.length || (isBuiltIn(uniform) && !uniform.value)) continue;
      const at = owner.content.from - (owner.selfClosing ? 2 : 1);
      const edit = (next: string): Edit => ({
        from: at,
        to: at,
        insert: ` ${attributeFor(uniform.name)}="${next}"`,
      });
      found.push({ ...uniform, edit });
      // Both stages may declare it.
      const setting = { name: uniform.name, owner };
      settings.push(setting);
      taken.add(setting);
    }
  }

  // One that is declared here and has no control yet is of a type that has none, such as an array.
  const statements = shaders.flatMap(({ glsl }) => glsl.match(/\buniform\b[^;]*/g) ?? []);
  const declared = new Set(statements.join().toLowerCase().match(/\w+/g));
  for (const { name, attribute } of settings.filter((setting) => !taken.has(setting))) {
    const type = attribute && !declared.has(name.toLowerCase()) && guessType(valueOf(attribute));
    if (type) addSetting({ name, type, range: name === 'progress' ? [0, 1] : undefined }, attribute);
  }
  return found.slice(0, MAX_CONTROLS);
}
