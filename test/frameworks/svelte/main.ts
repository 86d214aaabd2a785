import { mount, unmount } from 'svelte';
import App from './App.svelte';

const app = mount(App, {
  target: document.querySelector('#app')!,
  props: { onunmount: (): void => void unmount(app) },
});
