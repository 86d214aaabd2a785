import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner';

const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'];
if (process.getuid?.() === 0) args.push('--no-sandbox');

export default {
  files: 'test/**/*.test.js',
  nodeResolve: true,
  concurrency: 1,
  plugins: [esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' })],
  browsers: [chromeLauncher({ launchOptions: { args } })],
};
