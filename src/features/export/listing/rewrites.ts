// The library's shaders are ready for any values. Where all the draws of a program have the plain ones, the
// listing's shaders can be shorter. A rewrite whose pattern is not found does nothing.
import type { Rewrite } from '../tidy/tidy.js';
import type { Draw } from '../trace/objects.js';
import { isNear } from './motion.js';
import { IDENTITY } from './transforms.js';

/** This many half-screens from the origin, a 32-bit float is still right to a hundredth of a pixel. */
const MAX_DRIFT = 32;

/** For a uniform: its plain value, and what can then be written for each pattern. */
const PLAIN: Record<string, [value: number[], ...[RegExp, string][]]> = {
  gle_clip: [IDENTITY, [/gle_clip/g, 'mat4 ( 1 )']],
  gle_outer: [IDENTITY, [/gle_outer/g, 'mat4 ( 1 )']],
  gle_fromFocus: [IDENTITY, [/gle_fromFocus \* /g, '']],
  gle_baseColor: [
    [1, 1, 1, 1],
    [/gle_baseColor/g, 'vec4 ( 1 )'],
  ],
  gle_ratio: [[1], [/ \* gle_ratio\b/g, '']],
  gle_fade: [
    [0, 1, 0],
    [/^return gle_fade \. z > 0\. \? .* : ([^:]*)$/, 'return $1'],
    [/gle_fade \. z/g, '0.'],
    [/ \*= 1\. \+ gle_fade \. xxxy \* \( gle_share - 1\. \)/, ' . a *= gle_share'],
  ],
};

const FROM_THE_ORIGIN: Rewrite[] = [
  ['gle_project', /gle_project \( position \. xyz , \w+ \)/g, 'gle_fromFocus * position'],
  ['gle_project', /gle_project \( (\w+) , \w+ \)/g, 'gle_fromFocus * vec4 ( $1 , 1 )'],
  [
    'gle_focus',
    /(gle_fromFocus \[ \d \] \* \( position \. \w - gle_focus \. \w \) \+ )+gle_fromFocus \[ 3 \]/,
    'gle_fromFocus * position',
  ],
];
const WITHOUT_GAPS: Rewrite = ['isnan', /^if \( isnan \( gl_Position \. w \) \) .*/, ''];

const indexOf = ({ inputs }: Draw, name: string): number =>
  inputs.program.uniforms.findIndex((each) => each.name === name);

/**
 * Points and lines are measured from the middle of the view, so that far data stays exact. Near the origin that
 * gains nothing, so this has the draws measure from there, and returns whether it could.
 */
function measureFromOrigin(draws: readonly Draw[]): boolean {
  const [matrix, high, low] = ['gle_fromFocus', 'gle_focus', 'gle_focusLow'].map((name) =>
    indexOf(draws[0], name),
  );
  if (matrix < 0 || !draws[0].origin) return false;
  const products = draws.map(({ origin, inputs: { uniforms } }) => {
    const { world, view } = origin!;
    const product = new DOMMatrix(view.projection)
      .multiply(new DOMMatrix(view.view))
      .multiply(new DOMMatrix(world));
    const focus = [0, 1, 2].map((axis) => (uniforms[high]?.[axis] ?? 0) + (uniforms[low]?.[axis] ?? 0));
    const isSame = isNear(product.translate(...focus).toFloat64Array(), uniforms[matrix], 4, 1e-4);
    const isClose =
      Math.max(Math.abs(product.m41), Math.abs(product.m42)) < MAX_DRIFT * Math.abs(uniforms[matrix][15]);
    return isSame && isClose && [...product.toFloat32Array()];
  });
  if (products.includes(false)) return false;
  draws.forEach(({ inputs: { uniforms } }, index) => {
    uniforms[matrix] = products[index] as number[];
    for (const at of [high, low]) if (at >= 0) uniforms[at] = [0, 0, 0];
  });
  return true;
}

/** Takes all the draws of one program, at every time that was looked at, and may change their uniforms to suit. */
export function rewritesFor(draws: readonly Draw[]): Rewrite[] {
  const rewrites = measureFromOrigin(draws) ? [...FROM_THE_ORIGIN] : [];
  const buffers = new Set(
    draws.flatMap(({ inputs }) => inputs.vertexArray.inputs.map(({ buffer }) => buffer!)),
  );
  if (rewrites.length && [...buffers].every(({ data }) => data.every(Number.isFinite)))
    rewrites.push(WITHOUT_GAPS);
  const { options, program } = draws[0].origin?.options ?? {};
  // With no other colour to multiply, white is the shape's own, which a reader may want to change.
  const isTinted = options?.colors || options?.maps || program?.vertex;
  for (const [name, [value, ...patterns]] of Object.entries(PLAIN)) {
    const index = indexOf(draws[0], name);
    const isPlain = index >= 0 && draws.every(({ inputs }) => isNear(inputs.uniforms[index], value));
    if (isPlain && (isTinted || name !== 'gle_baseColor'))
      rewrites.push(...patterns.map((each): Rewrite => [name, ...each]));
  }
  return rewrites;
}
