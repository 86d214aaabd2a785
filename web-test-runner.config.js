import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher, defaultReporter } from '@web/test-runner';
import puppeteer from 'puppeteer-core';
import { launchOptions } from './.tools/browsers.js';
import { dracoModule } from './.tools/draco-module.js';
import { commandsPlugin } from './test/support/server/commands.js';
import { freePort, hooksPlugin, sourcePlugin, totalsReporter } from './test/support/server/runner.js';
import { classicScriptRoute, testRoutes } from './test/support/server/routes.js';

export default {
  files: ['test/**/*.test.js', '!**/node_modules/**'],
  port: await freePort(),
  // Lit's development build announces itself on the console.
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  preserveSymlinks: true,
  // A tab in the background gets no animation frames.
  concurrency: 1,
  browsers: [chromeLauncher({ puppeteer, launchOptions: launchOptions() })],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 30_000 } },
  middleware: [testRoutes(), classicScriptRoute()],
  plugins: [
    dracoModule(),
    hooksPlugin(),
    sourcePlugin(),
    commandsPlugin(),
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
  ],
  reporters: [totalsReporter(), defaultReporter({ reportTestProgress: process.stdout.isTTY === true })],
};
