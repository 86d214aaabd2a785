// Runs suites, installing what each needs, and closes with their sum. See docs/testing.md.
//   npm test -- [chromium] [firefox] [webkit] [phone] [node] [folder or file...] [--grep title] [--jobs n] [--watch]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { parseArgs } from 'node:util';
import { installBrowser, installPackages } from './setup.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: 'string', multiple: true, default: [] },
    grep: { type: 'string', default: '' },
    // Software WebGL has threads of its own, so more jobs than this gain little.
    jobs: { type: 'string', default: String(Math.min(availableParallelism(), 4)) },
    watch: { type: 'boolean' },
  },
});

const inBrowser = (files) => [
  'node_modules/@web/test-runner/dist/bin.js',
  ...files,
  `--concurrency=${values.jobs}`,
  ...(values.watch ? ['--watch'] : []),
];

const inNode = (files) => [
  '--test',
  `--test-concurrency=${values.jobs}`,
  ...['spec', './test/support/server/node-reporter.js'].flatMap((reporter) => [
    `--test-reporter=${reporter}`,
    '--test-reporter-destination=stdout',
  ]),
  ...(values.grep ? [`--test-name-pattern=${values.grep}`] : []),
  ...files,
];

/** The paths of the tests that the phone profile runs unless others are named. */
const NEAR_THE_LIMITS = /phone|limits|pass|shadertoy|texture|picture|plots|line|point|pick/;

const SUITES = {
  chromium: { browser: 'chromium', suffix: '.test.js', command: inBrowser },
  firefox: { browser: 'firefox', suffix: '.test.js', command: inBrowser },
  webkit: { browser: 'webkit', suffix: '.test.js', command: inBrowser },
  phone: { browser: 'chromium', suffix: '.test.js', command: inBrowser, byDefault: NEAR_THE_LIMITS },
  node: { browser: 'chromium', suffix: '.node.js', command: inNode },
};

function listFiles(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && !name.startsWith('.'))
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return entry.isDirectory() ? listFiles(path) : path;
    });
}

/** Whether `name` is a folder or file on the path, at any depth. A file's suffix may be left out. */
function isNamed(path, name) {
  const part = posix.join('/', name.replaceAll('\\', '/'), '/');
  return [path, path.replace(/\.(test|node)\.js$/, '')].some((each) => `/${each}/`.includes(part));
}

process.chdir(dirname(import.meta.dirname));

const chosen = positionals.filter((arg) => arg in SUITES);
const names = [...positionals.filter((arg) => !(arg in SUITES)), ...values.files];
const everyFile = listFiles('test');
const runs = (chosen.length ? chosen : ['chromium']).map((name) => {
  const { suffix, byDefault = /./ } = SUITES[name];
  const isChosen = (path) =>
    names.length ? names.some((each) => isNamed(path, each)) : byDefault.test(path);
  return { name, files: everyFile.filter((path) => path.endsWith(suffix) && isChosen(path)) };
});
const unknown = names.find((name) => !runs.some(({ files }) => files.some((path) => isNamed(path, name))));
if (unknown) {
  console.error(
    `"${unknown}" is not a suite, or a folder or file with tests for ${runs.map(({ name }) => name)}.`,
  );
  process.exit(1);
}

installPackages('.');
const folder = mkdtempSync(join(tmpdir(), 'gl-elements-'));
const sum = { passed: 0, skipped: 0, failures: [] };

for (const { name, files } of runs.filter(({ files }) => files.length > 0)) {
  const { browser, command } = SUITES[name];
  installBrowser(browser);
  console.log(`\nSuite: ${name}`);
  const start = Date.now();
  const totalsFile = join(folder, `${name}.json`);
  writeFileSync(totalsFile, '{}');
  const env = {
    ...process.env,
    TEST_FOLDER: folder,
    TEST_TOTALS: totalsFile,
    TEST_BROWSER: name,
    TEST_GREP: values.grep,
  };
  const { status } = spawnSync(process.execPath, command(files), { stdio: 'inherit', env });
  console.log(`Suite ${name} took ${Math.round((Date.now() - start) / 1000)} s.`);
  const { passed = 0, skipped = 0, failures = [] } = JSON.parse(readFileSync(totalsFile, 'utf8'));
  // A runner that crashes reports no failed test.
  if (status !== 0 && failures.length === 0) failures.push(`The runner ended with status ${status}.`);
  sum.passed += passed;
  sum.skipped += skipped;
  sum.failures.push(...failures.map((failure) => `${name}: ${failure}`));
}

rmSync(folder, { recursive: true });
const { passed, skipped, failures } = sum;
// They are repeated here because a long log is often kept only from its end.
for (const failure of failures) console.log(`Failed in ${failure}`);
console.log(`\n${passed} passed, ${failures.length} failed${skipped ? `, ${skipped} skipped` : ''}`);
process.exitCode = failures.length > 0 ? 1 : 0;
