import {
  emulateMedia,
  expect,
  expectError,
  expectSamePicture,
  frames,
  insert,
  itWith,
  keyboard,
  liveContexts,
  mouse,
  pixelAt,
  quadrants,
  readPixels,
  screenshot,
  setViewport,
  toUrl,
  touch,
  until,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';
import { COUNTER, SCENES, SNOW } from '../export/scenes.js';
import { premultiplied } from '../export/support.js';
import { inspect } from './support.js';

const VIEWS = ['code', 'data', 'steps', 'pixel', 'frame'];
const SHAPES = `<gl-group id="group"><gl-triangle id="left" position="-0.5 0" color="red"></gl-triangle></gl-group>
  <gl-circle id="right" position="0.5 0" color="teal"></gl-circle>`;

async function visitViews(panel, check) {
  for (const view of VIEWS) {
    panel.inspector.view = view;
    await panel.ready();
    await check(view);
  }
}

describe('<gl-inspector>', () => {
  it('is worked by keyboard', async () => {
    const { inspector, ...panel } = await inspect(SHAPES, 'code');
    const press = async (...keys) => {
      for (const key of keys) await keyboard.press(key);
      await panel.ready();
    };
    panel.all('.title')[0].focus();
    await press('Tab', 'ArrowRight');
    expect(inspector.view).to.equal('data');
    await press('Tab', 'ArrowDown', 'ArrowRight');
    expect(panel.text('[role=treeitem][aria-selected=true]')).to.include('id="left"');
    await press('End');
    expect(inspector.selected.id).to.equal('right');
    panel.all('.title')[0].focus();
    await press('Enter');
    expect([inspector.closed, panel.text()]).to.eql([true, '']);
  });

  it('chooses the tag that is clicked in the picture', async () => {
    const panel = await inspect(SHAPES, 'data');
    await mouse.click(panel.scene, 48, 32);
    expect(panel.inspector.selected.id).to.equal('right');
  });

  itWith('touch')('fits a phone, and follows a tap', async () => {
    await setViewport({ width: 320, height: 700 });
    const panel = await inspect(SHAPES, 'code');
    await touch.tap(panel.scene, 16, 34);
    await until(() => panel.inspector.selected?.id === 'left');
    await visitViews(panel, (view) => {
      for (const box of [document.documentElement, ...panel.all('header, .view')])
        expect(box.scrollWidth, `${view}: ${box.localName}`).to.be.at.most(box.clientWidth);
    });
  });

  itWith('emulateMedia')('is light or dark, as the visitor prefers', async () => {
    const { inspector } = await inspect(SHAPES, 'code');
    const paper = async () => pixelAt(await screenshot(inspector), 20, 300)[0];
    expect(await paper()).to.equal(255);
    await emulateMedia({ colorScheme: 'dark' });
    expect(await paper()).to.be.below(40);
  });

  it('shows an author’s text as text', async () => {
    const panel = await inspect(SHAPES, 'code');
    panel.scene.lastElementChild.id = '<img src=x>';
    await until(() => panel.text('.tree').includes('<img src=x>'));
    await visitViews(panel, () => expect(panel.all('img')).to.eql([]));
  });

  it('leaves the picture alone, and does nothing while the scene is still', async () => {
    const panel = await inspect(SHAPES, 'code');
    const before = await readPixels(panel.scene);
    const [gl, requests] = [watchGl(), watchFrameRequests()];
    await visitViews(panel, async (view) => {
      expectSamePicture(await readPixels(panel.scene), before);
      await panel.ready();
      await frames(2);
      gl.clear();
      requests.count = 0;
      await frames(8);
      expect([gl.count(), requests.count], view).to.eql([0, 0]);
    });
  });

  for (const [how, leave] of Object.entries({
    closed: (it) => (it.closed = true),
    removed: (it) => it.remove(),
  })) {
    it(`leaves nothing on the scene once it is ${how}`, async () => {
      const panel = await inspect(SHAPES, 'steps');
      const [own, spare] = liveContexts().slice(-2);
      await panel.press('Frame');
      leave(panel.inspector);
      await until(() => spare.isContextLost());
      await panel.scene.renderComplete;
      const gl = watchGl();
      panel.scene.lastElementChild.color = 'blue';
      await panel.scene.renderComplete;
      await frames(8);
      expect(gl.count(/^draw(Arrays|Elements)/)).to.equal(panel.scene.stats.drawCalls);
      expect(Object.keys(own).filter((key) => typeof own[key] === 'function')).to.eql([]);
    });
  }

  for (const [name, markup] of Object.entries({
    ...SCENES,
    'a feedback pass': COUNTER,
    'transform feedback': SNOW,
  })) {
    it(`has every view of ${name}, and leaves its picture alone`, async () => {
      const panel = await inspect(markup, 'code', 'paused');
      const before = await readPixels(panel.scene);
      const signs = {
        code: 'createProgram',
        data: 'Matrices',
        steps: 'into the canvas',
        pixel: 'Final colour',
        frame: 'gl.draw',
      };
      await visitViews(panel, async (view) => {
        expect(panel.text(), view).to.include(signs[view]);
        if (view === 'steps' && name in SCENES)
          expectSamePicture(premultiplied(await panel.picture()), premultiplied(before), { tolerance: 2 });
      });
      panel.inspector.remove();
      expectSamePicture(await readPixels(panel.scene), before);
    });
  }

  it('finds a <gl-effect>, which is a scene of its own', async () => {
    const markup = `<gl-effect preset="ripple"><img src="${toUrl(quadrants(64))}" alt=""></gl-effect><gl-inspector></gl-inspector>`;
    const inspector = insert(markup).lastChild;
    await until(() => inspector.shadowRoot?.textContent.includes('gl.texImage2D'));
  });

  it('carries on after both contexts are lost', async () => {
    const panel = await inspect(SHAPES, 'steps');
    const before = await panel.picture();
    for (const gl of liveContexts().slice(-2)) gl.getExtension('WEBGL_lose_context').loseContext();
    await frames(2);
    await panel.press('Previous step');
    await panel.press('Next step');
    expectSamePicture(await panel.picture(), before);
  });

  it('reports a `for` that names nothing, and recovers', async () => {
    const inspector = insert('<gl-inspector for="late"></gl-inspector>').firstChild;
    await new Promise((resolve) => inspector.addEventListener('gl-error', resolve));
    expectError('<gl-inspector', '#late');
    insert('<gl-scene id="late"><gl-triangle></gl-triangle></gl-scene>');
    await until(() => inspector.shadowRoot.textContent.includes('gl.drawArrays'));
  });

  it('reports a view that it does not have', async () => {
    await inspect(SHAPES, 'pixels');
    expectError('view', 'pixels');
  });
});
