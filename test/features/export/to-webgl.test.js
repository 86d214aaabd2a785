import '../../../src/entries/index.js';
import {
  expect,
  expectSamePicture,
  frames,
  liveContexts,
  mountScene,
  readPixels,
  shaderTags,
  watchFrameRequests,
} from '../../support/index.js';
import { COUNTER, SCENES, SNOW } from './scenes.js';
import { expectExported, openExport } from './support.js';

const TRIANGLE = '<gl-rotator><gl-triangle colors="red, lime, blue"></gl-triangle></gl-rotator>';

describe('toWebGL', () => {
  it('writes a coloured, turning triangle in at most 100 lines, with nothing that it does not need', async () => {
    const html = await expectExported(await mountScene(TRIANGLE), { times: [0, 0.9, 17.3] });
    expect(html.trimEnd().split('\n').length, html).to.be.at.most(100);
    expect(html).to.include('// <gl-rotator>').and.include('gl.drawArrays(gl.TRIANGLES, 0, 3);');
    expect(html).not.to.match(/gle_|getExtension|gl\.enable\(|texture|framebuffer|DEPTH|src=|import/i);
    for (const [, name] of html.matchAll(/\b(?:const|let|function) (\w+)/g))
      expect(html.split(new RegExp(`\\b${name}\\b`)).length, `uses of ${name}`).to.be.above(2);
  });

  for (const [name, markup] of Object.entries(SCENES)) {
    it(`gives the pixels of ${name}`, async () => {
      await expectExported(await mountScene(markup), { times: [0, 1.3], tolerance: 2, outliers: 8 });
    });
  }

  it('makes one draw for each shape, although the scene batches them', async () => {
    const shapes = [-0.6, 0, 0.6].map((x) => `<gl-triangle position="${x} 0" scale="0.5"></gl-triangle>`);
    const scene = await mountScene(shapes.join(''));
    expect((await expectExported(scene)).match(/gl\.drawArrays/g)).to.have.length(3);
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it('freezes a paused scene at its time, and says so', async () => {
    const scene = await mountScene(TRIANGLE, 'paused time="2.5"');
    const html = await expectExported(scene);
    expect(html).to.include('time is frozen at 2.5 s').and.not.include('requestAnimationFrame');
  });

  it('names the tags that it has to freeze', async () => {
    const scene = await mountScene('<gl-camera orbit></gl-camera><gl-box></gl-box>');
    expect(await expectExported(scene)).to.include('// <gl-camera orbit> is frozen');
  });

  for (const [name, markup] of Object.entries({ 'a feedback pass': COUNTER, 'transform feedback': SNOW })) {
    it(`runs ${name} frame by frame`, async () => {
      const scene = await mountScene(markup);
      const page = await openExport(await scene.toWebGL());
      Object.assign(scene, { paused: true, time: 0 });
      await scene.step(3);
      for (let frame = 0; frame <= 3; frame++) page.drawAt(frame / 60);
      expectSamePicture(await page.picture(), await readPixels(scene), { tolerance: 1 });
      page.close();
    });
  }

  it('keeps what feedback has built up in a paused scene, and leaves it to carry on', async () => {
    const scene = await mountScene(COUNTER, 'paused');
    const twin = await mountScene(COUNTER.replaceAll('sum', 'twin'), 'paused');
    await scene.step(3);
    await expectExported(scene);
    await Promise.all([scene.step(2), twin.step(5)]);
    expectSamePicture(await readPixels(scene), await readPixels(twin));
  });

  it('keeps an author’s text as text, and their shader as written', async () => {
    const text = '</script><script>reports.push(1)</script> <!-- <script> ` ${reports.push(2)} \\n é "\'';
    const fragment = `// ${text}\nprecision mediump float;\nvoid main() {\n  gl_FragColor = vec4(0,1,0,1); /* ${text} */\n}`;
    const scene = await mountScene(`<gl-triangle>${shaderTags({ fragment: ' ' })}</gl-triangle>`);
    const triangle = scene.firstElementChild;
    scene.alt = `</title>${text}`;
    triangle.firstElementChild.textContent = fragment;
    triangle.id = '</script>\n`\u2028reports.push(3)';
    const page = await openExport(await expectExported(scene));
    const { context: gl, document } = page.window;
    const shaders = gl.getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM));
    expect(shaders.map((shader) => gl.getShaderSource(shader)).join()).to.include(fragment);
    expect([document.title, gl.canvas.getAttribute('aria-label')]).to.eql([scene.alt, scene.alt]);
    page.close();
  });

  it('makes names that work from any id', async () => {
    const ids = ['class', 'canvas', 'gl', 'create', 'new', '9', '__proto__', 'a-b', 'aB'];
    const shapes = ids.map(
      (id, i) => `<gl-circle id="${id}" position="${i / 5 - 0.8} 0" scale="0.2"></gl-circle>`,
    );
    await expectExported(await mountScene(shapes.join('')));
  });

  it('leaves a still scene idle, with its picture, and keeps no context', async () => {
    const scene = await mountScene(SCENES['lit solids with a shadow'], 'paused');
    const [before, contexts] = [await readPixels(scene), liveContexts().length];
    await scene.toWebGL();
    await frames(2);
    const requests = watchFrameRequests();
    await frames(3);
    expect([requests.count, liveContexts().length]).to.eql([0, contexts]);
    expectSamePicture(await readPixels(scene), before);
  });

  it('refuses a scene that is in no page', async () => {
    const error = await document
      .createElement('gl-scene')
      .toWebGL()
      .catch((reason) => reason);
    expect(error.message).to.include('has no picture');
  });
});
