// The code that makes programs, buffers and vertex arrays.
import { constantName } from '../trace/constants.js';
import type { AttributeInput, BufferObject, ProgramObject, VertexArrayObject } from '../trace/objects.js';
import { heading } from './listing.js';
import type { Declaring, Setup } from './setup.js';
import { templateLiteral } from './text.js';

export const withoutPrefix = (name: string): string => name.replace(/^[auv]_/, '');

/** A uniform's name as a key, and as a property. */
const keyOf = (name: string): string => (/^\w+$/.test(name) && name !== '__proto__' ? name : `['${name}']`);
export const locationOf = (program: string, name: string): string =>
  program.replace(/Program(\d*)$/, 'Uniforms$1') + keyOf(name).replace(/^\w/, '.$&');

/** Programs that have the same text for a stage share its constant. */
function writeShader(
  { listing, shaders }: Setup,
  stage: string,
  text: string,
  element: Element | undefined,
  users: Set<Element>,
): string {
  if (!shaders.has(text)) {
    const name = listing.name(listing.stem(element), stage, 'shader');
    const job = stage === 'vertex' ? 'says where each vertex goes' : 'gives each pixel its colour';
    // Nothing may come before #version, not even a line end.
    const literal = templateLiteral(text.startsWith('#version') ? text : `\n${text}`);
    const programs: Set<Element>[] = [];
    const lines = [heading(element, `its ${stage} shader, which ${job}`), `const ${name} = ${literal};`];
    listing.setup.push({
      lines,
      users: { [Symbol.iterator]: () => programs.flatMap((each) => [...each]).values() },
    });
    shaders.set(text, { name, programs });
  }
  const { name, programs } = shaders.get(text)!;
  programs.push(users);
  return name;
}

export function writeProgram(
  setup: Setup,
  program: ProgramObject,
  { element, users, lines }: Declaring,
): string {
  const { listing } = setup;
  const { vertex, fragment, nameOf } = setup.programs.get(program)!;
  const stem = listing.stem(element);
  const sources = Object.entries({ vertex, fragment }).map(([stage, text]) =>
    writeShader(setup, stage, text, element, users),
  );
  const name = listing.name(stem, 'program');
  if (program.feedback) {
    const [, varyings, mode] = program.feedback.args as [unknown, string[], number];
    sources.push(`[${varyings.map((each) => `'${nameOf(each)}'`).join(', ')}]`, `gl.${constantName(mode)}`);
  }
  listing.helpers.add(program.feedback ? 'createFeedbackProgram' : 'createProgram');
  lines.push(heading(element, 'its program'), `const ${name} = createProgram(${sources.join(', ')});`);
  const uniforms = program.uniforms.flatMap((each) => (!each.block && nameOf(each.name)) || []);
  if (uniforms.length) {
    const entries = uniforms.map((each) => `  ${keyOf(each)}: gl.getUniformLocation(${name}, '${each}'),`);
    lines.push(`const ${name.replace(/Program(\d*)$/, 'Uniforms$1')} = {`, ...entries, '};');
  }
  for (const [block, binding] of program.blocks)
    lines.push(`gl.uniformBlockBinding(${name}, gl.getUniformBlockIndex(${name}, '${block}'), ${binding});`);
  return name;
}

/** `role` is the target, how many numbers belong together, and what reads them. */
export function writeBuffer(setup: Setup, buffer: BufferObject, declaring: Declaring): string {
  const { listing } = setup;
  const { element, users, lines, keyword } = declaring;
  const [target, perRow, role] = declaring.role.split(' ');
  const base = `${listing.stem(element)} ${role}`;
  const name = listing.name(base, 'buffer');
  // These are filled before they are read.
  const isBlank = target === 'UNIFORM_BUFFER' || role === 'feedback';
  const data = isBlank ? buffer.data.byteLength : listing.array(buffer.data, +perRow, base, users);
  if (!lines.length) lines.push(heading(element, `a buffer for ${role}`));
  if (buffer.varies) listing.notes.add('Vertices that the scene works out again in each frame are frozen.');
  lines.push(
    `${keyword} ${name} = gl.createBuffer();`,
    `gl.bindBuffer(gl.${target}, ${name});`,
    `gl.bufferData(gl.${target}, ${data}, gl.${constantName(buffer.usage)});`,
  );
  return name;
}

/** An expression for the location of an input, or nothing if the listing's shader has no use for it. */
export function attributeLocation(
  setup: Setup,
  program: ProgramObject,
  input: AttributeInput,
  element?: Element,
): string | undefined {
  const name = setup.programs.get(program)!.nameOf(input.name);
  const column = input.column ? ` + ${input.column}` : '';
  return name && `gl.getAttribLocation(${setup.nameOf(program, element)}, '${name}')${column}`;
}

export function writeVertexArray(
  setup: Setup,
  { program, inputs, indices }: VertexArrayObject,
  declaring: Declaring,
): string {
  const { listing } = setup;
  const { element, lines, keyword } = declaring;
  const name = listing.name(listing.stem(element), 'vertex array');
  let bound: BufferObject | undefined;
  const bind = (buffer: BufferObject, target: string, perRow: number, role: string): void => {
    const { length } = lines;
    const bufferName = setup.nameOf(buffer, element, `${target} ${perRow} ${role}`, lines);
    if (lines.length === length && buffer !== bound)
      lines.push(`gl.bindBuffer(gl.${target}, ${bufferName});`);
    bound = buffer;
  };
  lines.push(
    heading(element, 'its vertices'),
    ...listing.explain(
      'A buffer holds numbers on the GPU. A vertex array remembers which attribute reads which.',
    ),
    `${keyword} ${name} = gl.createVertexArray();`,
    `gl.bindVertexArray(${name});`,
  );
  for (const input of inputs) {
    const { buffer, call, divisor } = input;
    const lookup = attributeLocation(setup, program, input, element);
    if (!lookup) continue;
    const role = withoutPrefix(setup.programs.get(program)!.nameOf(input.name)!);
    const size = call.args[1] as number;
    const stride = (call.args.at(-2) as number) / buffer!.data.BYTES_PER_ELEMENT;
    const isShared = inputs.some((other) => other.buffer === buffer && other.name !== input.name);
    lines.push('');
    bind(buffer!, 'ARRAY_BUFFER', Math.min(16, stride || size), isShared ? 'vertex' : role);
    if (!setup.locations.has(lookup)) {
      setup.locations.set(lookup, listing.name(role, 'location'));
      lines.push(`const ${setup.locations.get(lookup)} = ${lookup};`);
    }
    const location = setup.locations.get(lookup)!;
    // A stride of 0 says that the values follow one another.
    const args = call.args.with(0, {}).with(-2, stride === size ? 0 : call.args.at(-2));
    lines.push(
      `gl.enableVertexAttribArray(${location});`,
      setup.text({ ...call, args }, () => location),
    );
    if (divisor) lines.push(`gl.vertexAttribDivisor(${location}, ${divisor});`);
  }
  if (indices) {
    lines.push(
      '',
      ...listing.explain('Indices list the vertices in the order of drawing, so that one can be used twice.'),
    );
    bind(indices, 'ELEMENT_ARRAY_BUFFER', 3, 'index');
  }
  return name;
}
