import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { antialiasOf } from './options.js';
import { CACHE } from './paths.js';

const FOLDER = join(CACHE, 'pictures');
/** At most `share` of the pixels may be further apart than `levels` of 255 in a channel. */
const STRICT = { levels: 8, share: 0.003 };

function shareDiffering(a, b, levels) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) {
    const apart = (channel) => Math.abs(a[i + channel] - b[i + channel]) > levels;
    if (apart(0) || apart(1) || apart(2)) count++;
  }
  return (count * 4) / a.length;
}

/** Compares each picture with the last contender's, which is a peer. Sets `differs`, and `error` past the limit. */
export function checkPictures(entries) {
  mkdirSync(FOLDER, { recursive: true });
  const drawn = entries.filter(({ picture, error }) => picture && !error);
  for (const entry of drawn) {
    const { scenario, size, contender, picture } = entry;
    writeFileSync(join(FOLDER, `${scenario.name}-${size ?? 1}-${contender}.png`), picture);
    entry.pixels = PNG.sync.read(Buffer.from(picture)).data;
  }
  for (const entry of drawn) {
    const { scenario, size, pixels } = entry;
    const { levels, share } = scenario.picture ?? STRICT;
    const reference = drawn.findLast((other) => other.size === size);
    if (reference !== entry) entry.differs = shareDiffering(pixels, reference.pixels, levels);
    if (shareDiffering(pixels, Buffer.alloc(pixels.length, pixels.subarray(0, 4)), levels) < 0.0002) {
      entry.error = 'the picture is blank';
    } else if (entry.differs > share) {
      const percent = (entry.differs * 100).toFixed(2);
      entry.error = `${percent}% of pixels differ from ${reference.contender}'s; see ${FOLDER}`;
    } else if (!scenario.hasNoEdges && entry.antialias !== antialiasOf(scenario)) {
      entry.error = `antialiasing is ${entry.antialias ? 'on' : 'off'}, unlike the others'`;
    }
  }
  for (const entry of drawn) entry.picture = entry.pixels = undefined;
}
