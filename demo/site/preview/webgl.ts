// The plain WebGL of a scene in the sandboxed frame, and the inspector there.
import type { GlScene } from '../../../src/core/dom/gl-scene.js';

const PATIENCE_MILLISECONDS = 30_000;

/** Runs in the sandboxed frame, from its own text, so it can use nothing from outside itself. */
export function serveWebGl(): void {
  let inspector: (HTMLElement & { for?: Element }) | undefined;
  let pressed: GlScene | null | undefined;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    html:has(> gl-inspector) { height: 36% !important; min-height: 0 !important; overflow: hidden }
    html:has(> gl-inspector) > body { height: 100%; min-height: 0; overflow: auto; contain: paint }
    html > gl-inspector { position: fixed; inset: 36% 0 0; font-size: 13px }
    html > gl-inspector::part(panel) { border-width: 1px 0 0; border-radius: 0 }
    /* The playground has its own buttons, and the sandbox allows neither copying nor downloads. */
    html > gl-inspector::part(title), html > gl-inspector::part(copy), html > gl-inspector::part(download) { display: none }
    @media (width < 36rem) {
      html > gl-inspector { overflow: auto }
      html > gl-inspector::part(panel) { min-height: 34em }
    }`);

  /** Of several scenes, the one that was last pressed. */
  const current = (): GlScene | undefined =>
    pressed?.isConnected
      ? pressed
      : [...document.querySelectorAll<GlScene>('gl-scene, gl-effect')].find((each) => each.clientWidth);

  addEventListener('pointerdown', ({ target }) => {
    pressed = (target as Element).closest<GlScene>('gl-scene, gl-effect') ?? pressed;
    if (inspector) inspector.for = current();
  });

  addEventListener('message', async ({ source, data, ports: [port] }) => {
    if (source !== parent) return;
    if (data.type === 'inspect' && !data.isOpen) inspector?.remove();
    else if (data.type === 'inspect') {
      if (!inspector) document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
      inspector ??= document.createElement('gl-inspector');
      inspector.for = current();
      // After the body, where edits to the markup do not reach it.
      if (!inspector.isConnected) document.documentElement.append(inspector);
    } else if (data.type === 'webgl') {
      try {
        const scene = current();
        if (!scene) throw new Error('There is no <gl-scene> to write as WebGL.');
        port.postMessage({ html: await scene.toWebGL() });
      } catch (error) {
        port.postMessage({ error: (error as Error).message });
      }
    }
  });
}

/** The frame runs other people's scripts, so what it sends is only ever taken as text. */
export function requestWebGl(frame: Window): Promise<string> {
  const { port1, port2 } = new MessageChannel();
  frame.postMessage({ type: 'webgl' }, '*', [port2]);
  return new Promise<string>((resolve, reject) => {
    setTimeout(() => reject(new Error('The result did not answer. Restart it.')), PATIENCE_MILLISECONDS);
    port1.onmessage = ({ data }): void =>
      typeof data?.html === 'string' ? resolve(data.html) : reject(new Error(String(data?.error)));
  }).finally(() => port1.close());
}
