import '../../src/entries/index.js';
import {
  afterTest,
  expect,
  expectPixel,
  frames,
  insert,
  mountScene,
  readPixels,
  release,
  serve,
  solid,
  toPng,
  toUrl,
  until,
  watchGl,
} from '../support/index.js';
import { cover, create, expectCenter, fragment, painted } from './scenes.js';

const SCENE = '<gl-scene width="64" height="64" pixel-ratio="1" antialias="false">';
let components = 0;

/** Defines a component that renders its shadow tree a task after it connects, as frameworks do. */
function component(shadow, name = `test-part-${++components}`) {
  customElements.define(
    name,
    class extends HTMLElement {
      connectedCallback() {
        this.rendered ??= frames().then(() => (this.attachShadow({ mode: 'open' }).innerHTML = shadow));
      }
    },
  );
  return name;
}

describe('the tree of tags', () => {
  it('looks through plain wrappers, in document order', async () => {
    const scene = await mountScene(
      `<div>${cover('color="red"')}<p></p></div><div><span></span></div>${cover('color="blue"')}`,
    );
    await expectCenter(scene, 'blue');
    scene.querySelector('span').append(create(cover('color="lime"')));
    await expectCenter(scene, 'blue');
    scene.append(scene.children[1]);
    await expectCenter(scene, 'lime');
  });

  it('follows any reordering at once', async () => {
    const scene = await mountScene(
      ['red', 'lime', 'blue', 'white'].map((color) => cover(`color="${color}"`)).join(''),
    );
    const [red, lime, blue, white] = scene.children;
    scene.replaceChildren(lime, white, blue, red);
    await expectCenter(scene, 'red');
    red.remove();
    await expectCenter(scene, 'blue');
  });

  it('draws tags that self-closing syntax has nested', async () => {
    const scene = await mountScene(
      `<gl-uniform name="a" value="1"/><gl-triangle color="red" vertices="-1 -1, 0 -1, -1 3"/><gl-triangle color="blue"/>`,
    );
    const picture = await readPixels(scene);
    expectPixel(picture, 4, 32, 'red');
    expectPixel(picture, 32, 32, 'blue');
  });

  it("draws shapes that are slotted into a component's scene, and follows their slots", async () => {
    const name = component(
      `${SCENE}<slot name="under"></slot><gl-group position="9 0"><slot name="away"></slot></gl-group><slot></slot></gl-scene>`,
    );
    const host = insert(
      `<${name}>${cover('color="red"')}${cover('color="blue" slot="under"')}</${name}>`,
    ).firstElementChild;
    await host.rendered;
    const scene = host.shadowRoot.firstElementChild;
    await expectCenter(scene, 'red');
    host.firstElementChild.slot = 'away';
    await expectCenter(scene, 'blue');
    scene.firstElementChild.remove();
    await expectCenter(scene, [0, 0, 0, 0]);
  });

  it('draws shapes in the shadow tree of a component inside a scene', async () => {
    const name = component(
      `${painted('uniform vec4 u_tone;', 'u_tone', 'u_tone="red"')}<gl-group position="1 1" scale="0.1"><slot></slot></gl-group>`,
    );
    const scene = await mountScene(`<${name}>${cover('color="blue"')}</${name}>`);
    await scene.firstElementChild.rendered;
    await expectCenter(scene, 'red');
    expectPixel(await readPixels(scene), 62, 1, 'blue');
    scene.firstElementChild.shadowRoot.firstElementChild.setAttribute('u_tone', 'lime');
    await expectCenter(scene, 'lime');
  });

  it('takes in a parent that is defined after its children', async () => {
    const scene = await mountScene(`<late-group hidden>${cover('color="red"')}</late-group>`);
    await expectCenter(scene, 'red');
    customElements.define('late-group', class extends customElements.get('gl-group') {});
    await expectCenter(scene, [0, 0, 0, 0]);
  });

  it('reads shader text that arrives after its element', async () => {
    const scene = await mountScene(cover('', fragment('')));
    const script = scene.querySelector('script');
    script.append('void main() { gl_FragColor = ');
    script.append('vec4(0, 1, 0, 1); }');
    await expectCenter(scene, 'lime');
    script.lastChild.data = 'vec4(0, 0, 1, 1); }';
    await expectCenter(scene, 'blue');
  });

  it('uploads and compiles nothing again for a move', async () => {
    const big = Array.from(
      { length: 300 },
      (_, i) =>
        [
          [-1, -1],
          [3, -1],
          [-1, 3],
        ][i % 3],
    ).join(' ');
    const scene = await mountScene(`<gl-group></gl-group><gl-triangle></gl-triangle>
      <gl-mesh vertices="${big}" texture="${toUrl(solid('lime'))}">${fragment('uniform sampler2D s; void main() { gl_FragColor = texture2D(s, vec2(0)); }')}</gl-mesh>`);
    const gl = watchGl();
    scene.firstElementChild.append(scene.children[1], scene.children[2]);
    insert('').append(scene);
    await expectCenter(scene, 'lime');
    expect(gl.named(/^(buffer(Sub)?Data|texImage2D|compileShader)/)).to.eql([]);
  });

  it('lets a shape go to another scene and back, and be removed while it loads', async () => {
    const url = await serve('slow.png', await toPng(solid('red')), { held: true });
    const [one, two] = [await mountScene(cover('color="lime"')), await mountScene('')];
    const shape = one.firstElementChild;
    const loading = one.appendChild(create(`<gl-texture-quad scale="2" src="${url}"></gl-texture-quad>`));
    await frames(2);
    loading.remove();
    two.append(shape);
    await expectCenter(two, 'lime');
    await expectCenter(one, [0, 0, 0, 0]);
    one.append(shape);
    await release(url);
    await expectCenter(one, 'lime');
    await expectCenter(two, [0, 0, 0, 0]);
    shape.color = 'blue';
    await expectCenter(one, 'blue');
  });

  it('goes on in an iframe that adopts it', async () => {
    const scene = await mountScene(cover('color="red"'));
    const frame = document.createElement('iframe');
    afterTest(() => frame.remove());
    await new Promise((resolve) =>
      document.body.prepend(Object.assign(frame, { onload: resolve, srcdoc: '<body>' })),
    );
    frame.contentDocument.body.append(scene);
    const { frames: before } = scene.stats;
    scene.firstElementChild.color = 'blue';
    await frames(4);
    expect(scene.stats.frames).to.be.above(before);
    expect([scene.offsetWidth, scene.offsetHeight]).to.eql([64, 64]);
    const image = await createImageBitmap(await scene.toBlob());
    await expectCenter(image, 'blue');
  });

  it('draws as the parser passes it, and completes when the page does', async () => {
    const page = insert('<iframe></iframe>').firstElementChild.contentDocument;
    page.open();
    page.write(`<script src="/dist/gl-elements.min.js"></script><gl-scene paused>${cover('color="red"')}
      <gl-triangle><script type="x-shader/x-fragment">void main() { gl_FragColor = `);
    await until(() => page.querySelector('gl-scene')?.stats);
    const scene = page.querySelector('gl-scene');
    await frames(3);
    expect(scene.stats.frames).to.equal(0);
    page.write('vec4(0, 1, 0, 1); }</script></gl-triangle></gl-scene><p>');
    await until(() => scene.stats.drawCalls === 2);
    await frames(3);
    page.close();
    await scene.step(1);
    expect(scene.errors).to.eql([]);
    await expectCenter(await createImageBitmap(await scene.toBlob()), 'lime');
  });

  it('hands shaders, uniforms and textures down from groups and the scene', async () => {
    const scene = await mountScene(
      `<gl-texture name="base" src="${toUrl(solid('blue'))}"></gl-texture>
      <gl-group u_add="0 1 0 0">${fragment('uniform sampler2D base; uniform vec4 u_add; void main() { gl_FragColor = texture2D(base, vec2(0)) + u_add; }')}${cover()}</gl-group>`,
      'u_add="1 0 0 0"',
    );
    await expectCenter(scene, 'cyan');
    scene.querySelector('gl-group').removeAttribute('u_add');
    await expectCenter(scene, 'magenta');
    scene.querySelector('script').remove();
    await expectCenter(scene, [128, 128, 128]);
  });
});
