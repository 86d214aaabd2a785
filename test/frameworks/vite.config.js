import { svelte } from '@sveltejs/vite-plugin-svelte';
import vue from '@vitejs/plugin-vue';

export default {
  plugins: [
    vue({ template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith('gl-') } } }),
    svelte({ configFile: false }),
  ],
  build: {
    outDir: '.cache/apps',
    minify: false,
    rolldownOptions: {
      input: ['react', 'vue', 'svelte', 'angular', 'hydrated'].map((app) => `${app}/index.html`),
    },
  },
};
