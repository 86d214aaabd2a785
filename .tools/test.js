// Runs suites, installing what each needs, and closes with their sum.
//   npm test                                 test/**/*.test.js in Chromium
//   npm test -- firefox --files test/x.js    other options go to the test runner
//   npm test -- chromium firefox node        all that CI runs; `node` is test/*/*.node.js
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { installBrowser, installPackages, needsVirtualDisplay } from './setup.js';

function inBrowser(name, options) {
  installBrowser(name);
  const command = [process.execPath, 'node_modules/@web/test-runner/dist/bin.js', ...options];
  return needsVirtualDisplay(name) ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1200x24', ...command] : command;
}

function inNode(_name, files) {
  installBrowser('chromium');
  const everyFile = readdirSync('test', { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(join('test', name)).map((file) => join('test', name, file)))
    .filter((file) => file.endsWith('.node.js'));
  const reporters = ['spec', './test/support/server/node-reporter.js'].flatMap((reporter) => [
    `--test-reporter=${reporter}`,
    '--test-reporter-destination=stdout',
  ]);
  return [
    process.execPath,
    '--test',
    '--test-concurrency=1',
    ...reporters,
    ...(files.length ? files : everyFile),
  ];
}

const SUITES = { chromium: inBrowser, firefox: inBrowser, node: inNode };

process.chdir(dirname(import.meta.dirname));
installPackages('.');

const args = process.argv.slice(2);
const chosen = args.filter((arg) => arg in SUITES);
const options = args.filter((arg) => !(arg in SUITES));
const folder = mkdtempSync(join(tmpdir(), 'gl-elements-'));
const sum = { passed: 0, failed: 0, skipped: 0 };

for (const name of chosen.length ? chosen : ['chromium']) {
  console.log(`\nSuite: ${name}`);
  const totalsFile = join(folder, `${name}.json`);
  writeFileSync(totalsFile, '{}');
  const [program, ...rest] = SUITES[name](name, options);
  const env = { ...process.env, TEST_TOTALS: totalsFile, TEST_BROWSER: name === 'node' ? 'chromium' : name };
  const { status } = spawnSync(program, rest, { stdio: 'inherit', env });
  const totals = JSON.parse(readFileSync(totalsFile, 'utf8'));
  // A runner that crashes reports no failed test.
  if (status !== 0) totals.failed ||= 1;
  for (const key in sum) sum[key] += totals[key] ?? 0;
}

rmSync(folder, { recursive: true });
console.log(`\n${sum.passed} passed, ${sum.failed} failed${sum.skipped ? `, ${sum.skipped} skipped` : ''}`);
process.exitCode = sum.failed > 0 ? 1 : 0;
