// Small parts of the test runner's configuration.
import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';

/** Makes every test file import the global hooks first, without moving its lines, and serves `options`. */
export function hooksPlugin(options) {
  return {
    name: 'global-hooks',
    serve: ({ path }) =>
      path === '/test-options.js' ? `export default ${JSON.stringify(options)}` : undefined,
    transform: ({ path, body }) =>
      path.endsWith('.test.js') ? `import '/test/support/hooks.js';${body}` : undefined,
  };
}

/** Lets a test import `src/name.js`, as the source does, and get `src/name.ts`. */
export function sourcePlugin() {
  return {
    name: 'typescript-source',
    // What a package's `browser` field leaves out resolves to this module, which the server lacks.
    serve: ({ path }) => (path.endsWith('node-resolve:empty.js') ? 'export default {}' : undefined),
    resolveImport({ source, context }) {
      if (context.path.startsWith('/test/') && /^[./]+\/src\//.test(source))
        return source.replace(/\.js$/, '.ts');
    },
  };
}

/** Hands a suite's counts and failures to `npm test`, which sums them, and returns the counts as a line. */
export function reportTotals(totals) {
  if (process.env.TEST_TOTALS) writeFileSync(process.env.TEST_TOTALS, JSON.stringify(totals));
  return `This suite: ${totals.passed} passed, ${totals.failures.length} failed, ${totals.skipped} skipped`;
}

const testsOf = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsOf)] : []);

/** One line that says which test failed, and why. */
export const describeFailure = (file, title, error) =>
  `${relative('.', file)}: ${title}: ${String(error?.message).split('\n')[0].slice(0, 300)}`;

export function totalsReporter() {
  return {
    reportTestFileResults({ sessionsForTestFile }) {
      for (const session of sessionsForTestFile) {
        // Tests ask for these missing files on purpose.
        session.request404s = session.request404s.filter((url) => !url.startsWith('served/'));
      }
    },
    stop({ sessions }) {
      const totals = { passed: 0, skipped: 0, failures: [] };
      for (const { testFile, testResults, passed, errors } of sessions) {
        const tests = testsOf(testResults);
        totals.passed += tests.filter((test) => test.passed && !test.skipped).length;
        totals.skipped += tests.filter((test) => test.skipped).length;
        const failed = tests.filter((test) => !test.passed && !test.skipped);
        // A file can fail without a failed test: it did not load, or a hook threw.
        if (!passed && failed.length === 0) failed.push({ name: 'the file', error: errors[0] });
        totals.failures.push(...failed.map(({ name, error }) => describeFailure(testFile, name, error)));
      }

      console.log(reportTotals(totals));
    },
  };
}
