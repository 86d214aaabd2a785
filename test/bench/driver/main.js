import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { launch } from './browser.js';
import { measure } from './measure.js';
import { options } from './options.js';
import { AFRAME_VERSION, BENCH } from './paths.js';
import { checkPictures } from './pictures.js';
import { plan, scenarios } from './plan.js';
import { profile } from './profile.js';
import { contendersTable, failures, markdown, printRace, tally, updateDocs } from './report.js';
import { serve } from './server.js';

/** The benchmark's packages that are not peers. */
const TOOLS = ['esbuild', 'pngjs', 'puppeteer-core', 'react-dom'];

async function describeSetting(browser, races) {
  const { dependencies } = JSON.parse(readFileSync(join(BENCH, 'package.json'), 'utf8'));
  const peers = Object.entries(dependencies).flatMap(([name, version]) =>
    TOOLS.includes(name) ? [] : `${name} ${version}`,
  );
  const renderer =
    races.flatMap(({ entries }) => entries).find((entry) => entry.renderer)?.renderer ?? 'not used';
  const isSoftware = /swiftshader|llvmpipe|software/i.test(renderer);
  return [
    `Command: \`${['npm run bench --', ...process.argv.slice(2)].join(' ')}\``,
    `Browser: ${await browser.version()}, on ${availableParallelism()} cores of ${cpus()[0].model.trim()}`,
    `GL renderer${isSoftware ? ' (software GL, no GPU)' : ''}: ${renderer}`,
    `Peers: aframe ${AFRAME_VERSION}, ${peers.join(', ')}`,
  ];
}

async function run(races) {
  const session = { browser: await launch(), show: await serve() };
  try {
    for (const race of races) {
      await measure(session, race.entries);
      checkPictures(race.entries);
      printRace(race);
      if (!options.profile) continue;
      for (const entry of race.entries) {
        const isOurs = entry.contender.startsWith('gl-elements') && !entry.isScaled;
        if (isOurs && 'mount' in entry.figures) await profile(session, entry);
      }
    }
    return await describeSetting(session.browser, races);
  } finally {
    await session.browser.close();
  }
}

if (options.list) {
  for (const { name, contenders } of scenarios)
    console.log(name.padEnd(16), Object.keys(contenders).join(', '));
} else {
  const races = plan();
  const setting = await run(races);
  const failed = races.flatMap(failures);
  console.log(
    ['', ...setting, ...failed, `${tally(races)}, in ${Math.round(process.uptime())} s`].join('\n'),
  );
  if (options.markdown)
    writeFileSync(options.markdown, `${markdown(races, setting)}\n\n${contendersTable(races)}\n`);
  if (options['update-docs']) updateDocs(markdown(races, setting));
  // A missed target is a result. An error, or a picture that disagrees, means that there is none.
  if (failed.length) process.exitCode = 1;
}
