// Writes dist/, and the two committed files that come from the source.
//   --check       fails if a committed file is stale, instead of writing it
//   --dist-only   leaves the committed files alone
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { generateJetBrainsWebTypes } from 'custom-element-jet-brains-integration';
import { generateVsCodeCustomElementData } from 'custom-element-vs-code-integration';
import { bundleForBrowsers, bundleModules, ROOT } from './bundle.js';
import { thirdPartyLicenses } from './licenses.js';
import { analyze } from './manifest.js';
import { writeReference } from './reference.js';
import { readJson } from './setup.js';
import { writeTypes } from './types.js';

const { values } = parseArgs({ options: { check: { type: 'boolean' }, 'dist-only': { type: 'boolean' } } });

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

process.chdir(ROOT);
rmSync('dist', { recursive: true, force: true });

const dependencies = Object.keys(readJson('package.json').dependencies);
for (const [name, contents] of [...(await bundleModules(dependencies)), ...(await bundleForBrowsers())]) {
  write(`dist/${name}`, contents);
}
write('dist/THIRD-PARTY-LICENSES.txt', thirdPartyLicenses());
// What `gl-elements/react` and the like are at run time.
write('dist/types-only.js', 'export {};\n');

const analysis = analyze();
const manifest = `${JSON.stringify(analysis.manifest, null, 2)}\n`;
writeTypes(analysis);
const editorOptions = { outdir: 'dist', hideLogs: true };
generateVsCodeCustomElementData(JSON.parse(manifest), {
  ...editorOptions,
  htmlFileName: 'html-data.json',
  cssFileName: null,
});
generateJetBrainsWebTypes(JSON.parse(manifest), { ...editorOptions, packageJson: false });

const committed = { 'custom-elements.json': manifest, 'docs/elements.md': writeReference(analysis) };
for (const [path, text] of values['dist-only'] ? [] : Object.entries(committed)) {
  if (!values.check) write(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${path} is stale: run \`npm run build\` and commit it.`);
    process.exitCode = 1;
  }
}
