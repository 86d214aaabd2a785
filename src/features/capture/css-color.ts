/** Takes red, green, blue and optionally alpha, from 0 to 1. */
export const cssColor = (color: readonly number[]): string =>
  `rgb(${color.map((part) => `${100 * part}%`).join()})`;
