// The test runner's launcher for every browser. Files that run at the same time each get a browser of their
// own, because a tab in the background gets no animation frames.
import { launch } from '../../../.tools/drivers/index.js';

export function browserLauncher(name) {
  const idle = [];
  const busy = new Map();
  const getPage = (id) => busy.get(id).page;
  return {
    name,
    type: 'custom',
    getPage,
    isActive: (id) => busy.has(id),
    getBrowserUrl: (id) => getPage(id).url(),

    async startSession(id, url) {
      busy.set(id, idle.pop() ?? (await launch(name)));
      await getPage(id).setViewport({ width: 800, height: 600 });
      await getPage(id).goto(url);
    },

    async startDebugSession(id, url) {
      busy.set(id, await launch(name, { headless: false, devtools: true }));
      await getPage(id).goto(url);
    },

    async stopSession(id) {
      const browser = busy.get(id);
      busy.delete(id);
      try {
        await browser.page.goto('about:blank');
        idle.push(browser);
      } catch (error) {
        // The files that follow a crash get a new browser.
        await browser.close();
        throw error;
      }
      return {};
    },

    async stop() {
      await Promise.all([...idle.splice(0), ...busy.values()].map((browser) => browser.close()));
    },
  };
}
