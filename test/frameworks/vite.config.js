import { svelte } from '@sveltejs/vite-plugin-svelte';
import vue from '@vitejs/plugin-vue';

// `--mode auto` builds the same apps with features that load on demand, so that tags are defined after they render.
export default ({ mode }) => {
  const base = mode === 'auto' ? '/auto/' : '/';
  const apps = mode === 'auto' ? ['react', 'vue'] : ['react', 'vue', 'svelte', 'angular', 'hydrated'];
  return {
    base,
    resolve: { alias: mode === 'auto' ? [{ find: /^gl-elements$/, replacement: 'gl-elements/auto' }] : [] },
    plugins: [
      vue({ template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith('gl-') } } }),
      svelte({ configFile: false }),
    ],
    build: {
      outDir: `.cache/apps${base}`,
      minify: false,
      rolldownOptions: { input: apps.map((app) => `${app}/index.html`) },
    },
  };
};
