import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { decoderModules } from './.tools/decoder-modules.js';
import { glslFiles } from './.tools/glsl-files.js';
import { freePort } from './.tools/drivers/processes.js';
import { builtSiteRoute } from './test/site/built-site.js';
import { commandsPlugin } from './test/support/server/commands.js';
import { browserLauncher } from './test/support/server/launcher.js';
import { hooksPlugin, sourcePlugin, totalsReporter } from './test/support/server/runner.js';
import { demoRoutes, testRoutes } from './test/support/server/routes.js';

const { TEST_BROWSER: suite = 'chromium', TEST_GREP: grep = '' } = process.env;

export default {
  files: ['test/**/*.test.js', '!**/node_modules/**'],
  port: await freePort(),
  // Lit's development build announces itself on the console.
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  preserveSymlinks: true,
  concurrency: 1,
  browsers: [browserLauncher(suite)],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 30_000 } },
  middleware: [testRoutes(), demoRoutes(), builtSiteRoute()],
  plugins: [
    decoderModules(),
    glslFiles(),
    hooksPlugin({ suite, grep }),
    sourcePlugin(),
    commandsPlugin(),
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
  ],
  reporters: [totalsReporter(), defaultReporter({ reportTestProgress: process.stdout.isTTY === true })],
};
