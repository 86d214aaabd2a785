// Some modules only sample a large library. The bundles get what they export, as JSON, and not the library.
import { runnerImport } from 'vite';

const PRECOMPUTED = /features.data.colormaps\.ts$/;

export const precompute = () => ({
  name: 'precompute',
  enforce: 'pre',
  async load(id) {
    if (!PRECOMPUTED.test(id)) return;
    const { module } = await runnerImport(id, { configFile: false });
    return Object.entries(module)
      .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
      .join('\n');
  },
});
