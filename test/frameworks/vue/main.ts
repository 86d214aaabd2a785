import { createApp } from 'vue';
import App from './App.vue';

const app = createApp(App, { onUnmount: () => app.unmount() });
app.mount('#app');
