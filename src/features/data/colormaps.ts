// The build runs this module and bundles only what it exports, which is a tenth of the size of the library.
import * as d3 from 'd3-scale-chromatic';

const library = d3 as unknown as Record<string, unknown>;

const toHex = (color: string): string =>
  color[0] === '#'
    ? color.slice(1)
    : color
        .match(/\d+/g)!
        .map((part) => (+part).toString(16).padStart(2, '0'))
        .join('');

function sample(name: string, count: number): string {
  const interpolate = library[`interpolate${name}`] as (share: number) => string;
  return Array.from({ length: count }, (_, i) => toHex(interpolate(i / (count - 1)))).join('');
}

const table = (names: string, colors: (name: string) => string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [name.toLowerCase(), colors(name)]));

/** By name: evenly spaced colours, as six hexadecimal digits each. */
export const RAMPS = {
  ...table('Viridis Magma Inferno Plasma Turbo', (name) => sample(name, 25)),
  ...table('Cividis Blues Greens Greys Oranges Purples Reds YlGnBu YlOrRd', (name) => sample(name, 9)),
  ...table('RdBu BrBG PuOr RdYlBu Spectral', (name) => sample(name, 11)),
};

/** By name: colours for categories. */
export const SCHEMES = table('Tableau10 Category10 Set2 Dark2', (name) =>
  (library[`scheme${name}`] as string[]).map(toHex).join(''),
);
