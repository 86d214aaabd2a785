import { createSSRApp } from 'vue';
import App from '../vue/App.vue';

const app = createSSRApp(App, { onUnmount: () => app.unmount() });
app.mount('#app');
