// A preset's controls, and the markup that they stand for.
import type { Preset } from 'virtual:presets';
import { readUniforms, type Uniform } from '../uniforms/declarations.js';

export interface Use {
  subject: string;
  hover: boolean;
  paused: boolean;
}

const IMAGE = '<img src="peaks.svg" width="640" height="480" alt="Ridges at dawn">';
const TEXT = '<h2 style="font-size: 4rem; color: deeppink">Liquid matter</h2>';
const SHAPES = [
  '<gl-camera position="0 1 3"></gl-camera>',
  '<gl-rotator axis="y"><gl-torus color="gold" scale="1.5"></gl-torus></gl-rotator>',
];

/** A control for each of the preset's own uniforms, and for each colour in a list. */
export const controlsOf = ({ source }: Preset): Uniform[] =>
  readUniforms(source)
    .filter(({ name }) => name.startsWith('u_'))
    .flatMap<Uniform>(({ isArray, ...uniform }) =>
      isArray
        ? uniform
            .value!.split(', ')
            .map((value, at) => ({ name: `${uniform.name}[${at}]`, type: 'vec3', value }))
        : uniform,
    );

/** The value of each uniform's attribute. */
export function attributesOf(controls: Uniform[]): Map<string, string> {
  const groups = Map.groupBy(controls, ({ name }) => name.split('[')[0]);
  return new Map([...groups].map(([name, parts]) => [name, parts.map(({ value }) => value).join(', ')]));
}

const nest = (tag: string, attributes: string, ...children: string[]): string =>
  [`<${tag}${attributes}>`, ...children.map((child) => `  ${child}`), `</${tag}>`].join('\n');

/** Uniforms that have their default values are left out. */
export function markupOf(preset: Preset, controls: Uniform[], { subject, hover, paused }: Use): string {
  const defaults = attributesOf(controlsOf(preset));
  const uniforms = [...attributesOf(controls)]
    .filter(([name, value]) => value !== defaults.get(name))
    .map(([name, value]) => ` ${name}="${value}"`);
  const shader = ` preset="${preset.name}"${uniforms.join('')}`;
  const clock = paused ? ' paused' : '';
  const scene = ` width="800" height="450"${clock}`;
  if (preset.kind === 'background') return nest('gl-scene', scene, `<gl-shader${shader}></gl-shader>`);
  if (subject === 'scene')
    return nest('gl-scene', `${scene} clear-color="#1b1240"`, ...SHAPES, `<gl-filter${shader}></gl-filter>`);
  const run = hover ? ' run="hover"' : '';
  const room = subject === 'text' ? ' overflow="40"' : '';
  return nest('gl-effect', shader + run + room + clock, room ? TEXT : IMAGE);
}
