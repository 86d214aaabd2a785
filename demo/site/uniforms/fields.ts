// The inputs for one uniform.
import { create } from '../dom.js';
import { numbersOf, sizeOf, type Uniform } from './declarations.js';

const COLOR_NAME =
  /colou?r|tint|rgb|(^|_)(ink|bg|fg|background|foreground|albedo|diffuse|ambient|specular)$/i;

export interface Field {
  element: HTMLElement;
  show(value: string | undefined): void;
}

type Write = (value: string) => void;

export function kindOf({ name, type, value, range }: Uniform): 'checkbox' | 'color' | 'sliders' {
  if (type === 'bool') return 'checkbox';
  if (!/^vec[34]$/.test(type)) return 'sliders';
  const numbers = value ? numbersOf(value) : [];
  const fitsColor = !range && numbers?.every((part) => part >= 0 && part <= 1);
  return !numbers || (fitsColor && COLOR_NAME.test(name)) ? 'color' : 'sliders';
}

/** From 0, or from as far below it, to a round number that leaves the value room to grow. */
function rangeFor(value: number, isWhole: boolean): [number, number] {
  const size = Math.abs(value);
  const wanted = isWhole ? Math.max(10, 2 * size) : size === 0 || (size >= 0.05 && size < 1) ? 1 : 2 * size;
  const power = 10 ** Math.floor(Math.log10(wanted));
  const max = Number(([1, 2, 5, 10].find((factor) => factor * power >= wanted)! * power).toPrecision(1));
  return [value < 0 ? -max : 0, max];
}

function slider(label: string, { type, range }: Uniform, onInput: () => void) {
  const input = create('input', { type: 'range', ariaLabel: label });
  const number = create('span', { className: 'number', ariaHidden: 'true' });
  const isWhole = /^[iu]/.test(type);
  let [min, max] = range ?? [Infinity, -Infinity];
  let value = 0;
  input.oninput = (): void => {
    number.textContent = String((value = input.valueAsNumber));
    onInput();
  };
  return {
    element: create('div', {}, input, number),
    read: () => value,
    show(next: number): void {
      // The range stays while the value is within it, or it would slide away under the pointer.
      if (next < min || next > max)
        [min, max] = range ? [Math.min(min, next), Math.max(max, next)] : rangeFor(next, isWhole);
      const step = isWhole ? 1 : `1e${Math.floor(Math.log10((max - min) / 100))}`;
      Object.assign(input, { min, max, step, value: (value = next) });
      number.textContent = String(next);
    },
  };
}

function sliders(uniform: Uniform, write: Write): Field {
  const size = sizeOf(uniform.type);
  const parts = Array.from({ length: size }, (_, at) =>
    slider(size > 1 ? `${uniform.name}.${'xyzw'[at]}` : uniform.name, uniform, () =>
      write(parts.map((part) => part.read()).join(' ')),
    ),
  );
  return {
    element: create('div', {}, ...parts.map(({ element }) => element)),
    show(value = ''): void {
      const numbers = numbersOf(value) ?? [];
      // A vec4 that is given three numbers ends in 1.
      parts.forEach((part, at) => part.show(numbers[at] ?? Number(at === 3 && numbers.length === 3)));
    },
  };
}

/** Red, green, blue and alpha from 0 to 255.  */
function toBytes(value: string): number[] {
  const numbers = numbersOf(value);
  if (numbers) return [...numbers, 1].slice(0, 4).map((part) => Math.round(part * 255));
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  const paint = (color: string): number[] => {
    Object.assign(context, { fillStyle: color, globalCompositeOperation: 'copy' }).fillRect(0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data];
  };
  const alpha = paint(value)[3];
  // A canvas premultiplies, which would round the colour off.
  return [...paint(`rgb(from ${value} r g b / 1)`).slice(0, 3), alpha];
}

const toHex = (bytes: number[]): string => Uint8Array.from(bytes).toHex();

function color({ name, type }: Uniform, write: Write): Field {
  const send = (): void =>
    write(
      picker.value + (type === 'vec4' && alpha.read() < 1 ? toHex([Math.round(alpha.read() * 255)]) : ''),
    );
  const picker = create('input', { type: 'color', ariaLabel: name, oninput: send });
  const alpha = slider(`${name} alpha`, { name, type: 'float', range: [0, 1] }, send);
  return {
    element: create('div', { className: 'color' }, picker, type === 'vec4' ? alpha.element : ''),
    show(value): void {
      const bytes = toBytes(value || 'black');
      picker.value = `#${toHex(bytes.slice(0, 3))}`;
      alpha.show(Math.round(bytes[3] / 2.55) / 100);
    },
  };
}

function checkbox({ name }: Uniform, write: Write): Field {
  const input = create('input', { type: 'checkbox', ariaLabel: name });
  input.oninput = (): void => write(String(input.checked));
  return { element: input, show: (value) => (input.checked = /^\s*(true|1|)\s*$/i.test(value ?? 'false')) };
}

export const createField = (uniform: Uniform, write: Write): Field =>
  ({ checkbox, color, sliders })[kindOf(uniform)](uniform, write);
