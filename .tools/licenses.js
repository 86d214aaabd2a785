// The notices of the packages whose code ends up in dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './bundle.js';

const BUNDLED = [
  '@lit/reactive-element',
  'gl-matrix',
  'earcut',
  'meshoptimizer',
  'mediabunny',
  'preact',
  'd3-array',
  'd3-dsv',
  'd3-scale-chromatic',
  'd3-time',
];

/** These come without a licence file. */
const APACHE_NOTICES = [
  ['Draco', 'The Draco Authors'],
  ['Basis Universal', 'Binomial LLC'],
].map(
  ([name, holder]) => `${name}

Copyright ${holder}. Licensed under the Apache License, Version 2.0:
https://www.apache.org/licenses/LICENSE-2.0`,
);

function notice(name) {
  const folder = join(ROOT, 'node_modules', name);
  const file = readdirSync(folder).find((entry) => entry.startsWith('LICENSE'));
  return `${name}\n\n${readFileSync(join(folder, file), 'utf8').trim()}`;
}

export const thirdPartyLicenses = () =>
  `${[...BUNDLED.map(notice), ...APACHE_NOTICES].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
