import '../../../src/entries/index.js';
import {
  expect,
  expectPixel,
  frames,
  insert,
  mount,
  pixelAt,
  readPixels,
  shaderTags,
  until,
  watchFrameRequests,
} from '../../support/index.js';

const SCENE = `<gl-scene width="8" height="8" pixel-ratio="1"><gl-triangle scale="9">
  <gl-uniform name="u_red" for="control"></gl-uniform>
  ${shaderTags({ fragment: 'uniform float u_red; void main() { gl_FragColor = vec4(u_red, 0, 0, 1); }' })}
</gl-triangle></gl-scene>`;
const RANGE = '<input id="control" type="range" max="1" value="0">';
const SELECT = '<select id="control"><option>0</option><option>1</option></select>';
const RADIOS = '<input id="control" type="radio" name="r" checked><input type="radio" name="r">';

const expectRed = async (scene, red) => expectPixel(await readPixels(scene), 4, 4, [red, 0, 0]);

describe('a control under gl-uniform', () => {
  for (const [markup, set, before = 0] of [
    [RANGE, (control) => (control.value = 1)],
    [RANGE, (control) => (control.valueAsNumber = 1)],
    [RANGE, (control) => control.stepUp()],
    [RANGE, (control) => control.setAttribute('value', 1)],
    ['<input id="control" type="checkbox">', (control) => (control.checked = true)],
    [RADIOS, (control) => (control.nextSibling.checked = true), 255],
    [SELECT, (control) => (control.selectedIndex = 1)],
    [SELECT, (control) => (control.options[1].selected = true)],
    [SELECT, (control) => control.append(new Option('1', '1', true, true))],
    ['<output id="control">0</output>', (control) => (control.textContent = 1)],
  ]) {
    it(`is followed through ${set}`, async () => {
      const scene = await mount(SCENE + markup);
      await expectRed(scene, before);
      set(document.querySelector('#control'));
      await expectRed(scene, 255 - before);
    });
  }

  it("keeps a framework's own accessor, and costs nothing while its value stays", async () => {
    const control = insert(RANGE).firstChild;
    const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
    const tracked = [];
    Object.defineProperty(control, 'value', {
      ...native,
      set(value) {
        tracked.push(value);
        native.set.call(this, value);
      },
    });
    const scene = await mount(SCENE);
    control.value = 1;
    await expectRed(scene, 255);
    await frames(2);
    const requests = watchFrameRequests();
    control.value = 1;
    await frames(2);
    expect([tracked, control.value, requests.count]).to.eql([[1, 1], '1', 0]);
  });

  it('is followed when Back restores it', async () => {
    // Not from the test server, whose `no-store` has Firefox forget the state of controls.
    const urlOf = (html) => URL.createObjectURL(new Blob([html], { type: 'text/html' }));
    const script = `<script type="module" src="${location.origin}/src/entries/index.ts"></script>`;
    const [page, next] = [urlOf(script + RANGE + SCENE), urlOf('Next')];
    const frame = insert('<iframe></iframe>').firstChild;
    const after = async (go) => {
      await new Promise((resolve) => ((frame.onload = resolve), go()));
      await frames();
    };
    const find = (selector) => frame.contentDocument.querySelector(selector);
    await after(() => (frame.src = page));
    find('input').value = 1;
    find('input').dispatchEvent(new Event('change'));
    await after(() => frame.contentWindow.location.assign(next));
    await after(() => frame.contentWindow.history.back());
    await until(() => find('input').value === '1');
    await frames(2);
    const blob = new Blob([await (await find('gl-scene').toBlob()).arrayBuffer()]);
    expect(pixelAt(await readPixels(blob), 4, 4)).to.eql([255, 0, 0, 255]);
  });
});
