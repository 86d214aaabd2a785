import '../../../src/entries/index.js';
import { counter, cover, create, expectCenter, painted } from '../scenes.js';
import {
  afterTest,
  collectGarbage,
  expect,
  frames,
  insert,
  itWith,
  liveContexts,
  mountScene,
  solid,
  toUrl,
  until,
} from '../../support/index.js';
import { watch } from '../../support/observe.js';

const patch = (...watched) => afterTest(watch(...watched));

/** Counts the live WebGL objects, and the listeners and observers that could outlast a scene. */
function watchHoldings() {
  const objects = new Map();
  for (const kind of [
    'Buffer',
    'Texture',
    'Program',
    'Shader',
    'VertexArray',
    'Framebuffer',
    'Renderbuffer',
    'Sampler',
  ]) {
    patch(WebGL2RenderingContext.prototype, `create${kind}`, (gl, _, object) => objects.set(object, gl));
    patch(WebGL2RenderingContext.prototype, `delete${kind}`, (_, [object]) => objects.delete(object));
  }
  let listeners = [];
  patch(EventTarget.prototype, 'addEventListener', (target, [type, listener, options]) => {
    const lasting = target === window || target instanceof MediaQueryList || target.isConnected;
    if (lasting && !options?.once) listeners.push({ target, type, listener, signal: options?.signal });
  });
  patch(EventTarget.prototype, 'removeEventListener', (target, [type, listener]) => {
    listeners = listeners.filter(
      (held) => held.target !== target || held.type !== type || held.listener !== listener,
    );
  });
  const observers = new Set();
  for (const { prototype } of [MutationObserver, ResizeObserver, IntersectionObserver]) {
    patch(prototype, 'observe', (observer) => observers.add(observer));
    patch(prototype, 'disconnect', (observer) => observers.delete(observer));
  }
  return () => ({
    objects: [...objects.values()].filter((gl) => !gl.isContextLost()).length,
    contexts: liveContexts().length,
    listeners: listeners.filter(({ target, signal }) => !signal?.aborted && target.isConnected !== false)
      .length,
    observers: observers.size,
  });
}

const EXTERNALS = `<textarea id="text">uniform vec2 u_mouse; void main() { gl_FragColor = vec4(u_mouse, 0, 1); }</textarea><input id="knob" value="1">`;
const busy = (i) => `
  ${cover('fragment-shader="#text"', '<gl-uniform name="knob" for="knob"></gl-uniform>')}
  <gl-rotator><gl-triangle color="var(--none, red)"></gl-triangle></gl-rotator>
  <gl-texture-quad src="${toUrl(solid([i % 256, 0, 0], 1))}"></gl-texture-quad>`;

describe('nothing is left behind', function () {
  this.timeout(300_000);

  it('by 1,000 scenes that are mounted and removed', async () => {
    insert(EXTERNALS);
    const holdings = watchHoldings();
    // These hold the contexts and programs, as on a busy page, so that each round need not make them again.
    const stays = insert(`<gl-scene width="4" height="4" paused>${busy(0)}</gl-scene>`.repeat(7));
    await Promise.all([...stays.children].map((scene) => scene.renderComplete));
    const page = insert('');
    const round = async (first) => {
      page.innerHTML = Array.from(
        { length: 50 },
        (_, i) => `<gl-scene width="4" height="4">${busy(first + i)}</gl-scene>`,
      ).join('');
      await Promise.all([...page.children].map((scene) => scene.renderComplete));
      page.replaceChildren();
      await frames();
    };
    const before = holdings();
    for (let first = 0; first < 1000; first += 50) await round(first);
    expect(holdings()).to.eql(before);
  });

  it('by scenes with contexts of their own', async () => {
    insert(EXTERNALS);
    (await mountScene('')).remove();
    await frames();
    const holdings = watchHoldings();
    const before = holdings();
    for (let i = 0; i < 20; i++) (await mountScene(busy(i) + counter('count'))).remove();
    await frames();
    // The one observer of all scenes' insides stays, holding nothing.
    expect(holdings()).to.eql({ ...before, observers: 1 });
  });

  it('by 1,000 edits of shaders, textures and vertices', async () => {
    const holdings = watchHoldings();
    const shape = painted(
      'uniform sampler2D map;',
      'texture2D(map, vec2(0))',
      `texture="${toUrl(solid('red'))}"`,
    );
    const scene = await mountScene(shape.repeat(10), 'width="4" height="4"');
    const round = async (number) => {
      [...scene.children].forEach((mesh, i) => {
        const edit = number * 10 + i;
        mesh.fragmentShader = `uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0)); } // ${number} ${i % 2}`;
        mesh.texture = toUrl(solid([edit % 256, edit >> 8, 0], 1));
        mesh.vertices = [-1, -1, 3 + edit, -1, -1, 3];
      });
      await scene.renderComplete;
    };
    await round(0);
    const [before, { frames: _, ...stats }] = [holdings(), scene.stats];
    for (let number = 1; number <= 100; number++) await round(number);
    expect(holdings()).to.eql(before);
    expect(scene.stats).to.include(stats);
    await expectCenter(scene, [1009 % 256, 3, 0], 0);
  });

  for (const [what, remove] of [
    ['shapes', (scene) => scene.replaceChildren(create('<gl-triangle></gl-triangle>'))],
    ['scenes', (scene) => scene.remove()],
  ]) {
    itWith('collectGarbage')(`that keeps removed ${what} from being collected`, async () => {
      insert(EXTERNALS);
      const references = await (async () => {
        const scene = await mountScene(busy(1) + counter('count'));
        const elements = [...scene.querySelectorAll('*'), ...(what === 'scenes' ? [scene] : [])];
        remove(scene);
        await scene.renderComplete;
        return elements.map((element) => new WeakRef(element));
      })();
      await until(async () => {
        await collectGarbage();
        return references.every((reference) => !reference.deref());
      }, 'the elements to be collected');
    });
  }

  itWith('collectGarbage')('that keeps what passed through a scene which is off screen', async () => {
    const scene = insert('<gl-scene style="margin-top: 3000px"></gl-scene>').firstElementChild;
    await frames(2);
    const references = await (async () => {
      scene.innerHTML = '<gl-rotator><gl-triangle></gl-triangle></gl-rotator>';
      await frames();
      const elements = [...scene.querySelectorAll('*')];
      scene.replaceChildren();
      return elements.map((element) => new WeakRef(element));
    })();
    await until(async () => {
      await collectGarbage();
      return references.every((reference) => !reference.deref());
    }, 'the elements to be collected');
  });
});
