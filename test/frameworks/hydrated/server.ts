// Runs in Node, where App.vue imports the library as it does in the browser.
import { createSSRApp } from 'vue';
import { renderToString } from 'vue/server-renderer';
import App from '../vue/App.vue';

export const render = (): Promise<string> => renderToString(createSSRApp(App));
