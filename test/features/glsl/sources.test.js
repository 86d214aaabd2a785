import {
  expect,
  expectError,
  expectPixel,
  expectWarning,
  insert,
  keyboard,
  liveContexts,
  missingUrl,
  mountScene,
  readPixels,
  release,
  screenshot,
  serve,
  serveFolder,
  takeConsole,
  until,
  watchGl,
} from '../../support/index.js';
import { flat, middleOf, mountPaused, pictureOf, script, shader, toy } from '../shaders/helpers.js';

const [RED, GREEN, BLUE] = ['1, 0, 0', '0, 1, 0', '0, 0, 1'].map((rgb) => flat(`vec4(${rgb}, 1)`));
const TRIANGLE = '<gl-triangle color="blue"></gl-triangle>';

describe('<gl-shader> takes its text', () => {
  const ways = {
    'from a URL in src': async () => `<gl-shader src="${await serve('a.frag', GREEN)}"></gl-shader>`,
    'from a reference in src': () => `${script(GREEN, 'id="a" slot="none"')}<gl-shader src="#a"></gl-shader>`,
    'from fragment-shader': () => `<gl-shader fragment-shader="${GREEN}"></gl-shader>`,
    'from a script with src': async () =>
      `<gl-shader>${script('', `src="${await serve('a.frag', GREEN)}"`)}</gl-shader>`,
    'from a pre': () => `<gl-shader><pre slot="fragment">${GREEN}</pre></gl-shader>`,
    'from its own text': () => `<gl-shader>${toy('vec4(0, 1, 0, 1)')}</gl-shader>`,
    'from the scene': () => `${script(GREEN)}<gl-shader></gl-shader>`,
    'from a file with a BOM and CRLF': async () =>
      `<gl-shader src="${await serve('a.frag', `\ufeff// a\r\n${GREEN.replaceAll('\n', '\r\n')}`)}"></gl-shader>`,
  };
  for (const [name, markup] of Object.entries(ways)) {
    it(name, async () => expectPixel(await pictureOf(await markup()), 1, 62, 'lime'));
  }

  it('from the latest src, when an earlier one is slow', async () => {
    const slow = await serve('slow.frag', RED, { held: true });
    const scene = await mountScene(shader(BLUE));
    scene.firstElementChild.src = slow;
    await new Promise(requestAnimationFrame);
    scene.firstElementChild.src = await serve('fast.frag', GREEN);
    expect(await middleOf(scene)).to.eql([0, 255, 0]);
    await release(slow);
    await fetch(slow);
    expect(await middleOf(scene)).to.eql([0, 255, 0]);
  });

  it('or gives one error for a missing file, while the rest draws', async () => {
    const scene = await mountScene(`<gl-shader src="${missingUrl('gone.frag')}"></gl-shader>${TRIANGLE}`);
    expectError('gone.frag', '404');
    expectPixel(await readPixels(scene), 1, 1, [0, 0, 0, 0]);
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('and draws nothing without any', async () => {
    expectPixel(await pictureOf('<gl-shader></gl-shader>'), 32, 32, [0, 0, 0, 0]);
  });
});

describe('<gl-shader> covers the scene', () => {
  it('whatever the transform, fit and inherited vertex shader', async () => {
    const vertex = '<script type="x-shader/x-vertex">void main() { gl_Position = vec4(9); }</script>';
    const picture = await pictureOf(
      `<gl-group scale="0.1">${vertex}${shader(GREEN)}</gl-group>`,
      'fit="contain" height="32"',
    );
    expectPixel(picture, 0, 0, 'lime');
    expectPixel(picture, 63, 31, 'lime');
  });

  it('in document order, with premultiplied alpha', async () => {
    const picture = await pictureOf(shader(RED) + shader(flat('vec4(0, .5, 0, .5)')) + TRIANGLE);
    expectPixel(picture, 1, 1, [128, 128, 0]);
    expectPixel(picture, 32, 32, 'blue');
  });
});

describe('compiling', () => {
  it('does not wait for the driver, where the browser lets it ask', async function () {
    const scene = await mountScene(shader(RED));
    const parallel = liveContexts().at(-1).getExtension('KHR_parallel_shader_compile');
    if (!parallel) this.skip();
    const gl = watchGl();
    scene.querySelector('script').textContent = GREEN;
    expect(await middleOf(scene)).to.eql([0, 255, 0]);
    const [first] = gl.named(/^get(Program|Shader)(Parameter|InfoLog)/);
    expect(first.args[1]).to.equal(parallel.COMPLETION_STATUS_KHR);
  });
});

describe('a shader whose script is mislabelled', () => {
  const labels = { type: ['x-shader/x-fragmnt', 'x-shader/x-fragment'], slot: ['vertx', 'vertex'] };
  for (const [attribute, [given, meant]] of Object.entries(labels)) {
    it(`gets a warning with the nearest right ${attribute}`, async () => {
      await mountScene(
        `<gl-triangle><script ${attribute}="${given}" type="x-shader">${RED}</script></gl-triangle>`,
      );
      expectWarning('<gl-triangle>', `${attribute}="${given}"`, `"${meant}"`);
    });
  }

  it('is not confused with a script for another purpose', async () => {
    const types = ['x-shader', 'x-shader/x-include', 'application/json'];
    await mountScene(types.map((type) => `<script type="${type}">1</script>`).join(''));
    expect(takeConsole()).to.eql([]);
  });
});

describe('#include', () => {
  it('is relative to the URL that a file was redirected to', async () => {
    const moved = (location) => serve('old.glsl', '', { status: 302, location });
    const library = await serveFolder({ 'a.glsl': '#include "b.glsl"', 'b.glsl': '#define B 1.' });
    const home = await serveFolder({
      'main.frag': `#include "${await moved(library + 'a.glsl')}"\n#include "c.glsl"\n${flat('vec4(0, B * C, 0, 1)')}`,
      'c.glsl': '#define C 1.',
    });
    expectPixel(
      await pictureOf(`<gl-shader src="${await moved(home + 'main.frag')}"></gl-shader>`),
      1,
      1,
      'lime',
    );
  });

  const USE = flat('vec4(0, green(), 0, 1)');

  it('nests, relative to the file that names it', async () => {
    const folder = await serveFolder({
      'main.frag': `#include "lib/green.glsl"\n${USE}`,
      'lib/green.glsl': '#include "../one.glsl"\nfloat green() { return ONE; }',
      'one.glsl': '#define ONE 1.',
    });
    expectPixel(await pictureOf(`<gl-shader src="${folder}main.frag"></gl-shader>`), 1, 1, 'lime');
  });

  it('takes an element, and follows its text', async () => {
    const library = insert(script('float green() { return 1.; }', 'id="library"')).firstChild;
    const scene = await mountScene(shader(`#include "#library"\n${USE}`));
    expect(await middleOf(scene)).to.eql([0, 255, 0]);
    library.textContent = 'float green() { return .2; }';
    await until(async () => (await middleOf(scene))[1] === 51);
  });

  it('may hold the entry point of a dialect', async () => {
    const url = await serve('image.glsl', toy('vec4(0, iResolution.z, 0, 0)'));
    expectPixel(await pictureOf(shader(`#include "${url}"`)), 1, 1, 'lime');
  });

  const faults = {
    'a compile error': [{ 'a.glsl': '\n\nfloat green() { return oops; }' }, ['a.glsl', 'oops'], 3],
    'a missing file': [{ 'a.glsl': '\n#include "gone.glsl"' }, ['a.glsl', 'gone.glsl'], 2],
    'a cycle': [{ 'a.glsl': '#include "b.glsl"', 'b.glsl': '#include "a.glsl"' }, ['b.glsl', 'cycle'], 1],
  };
  for (const [name, [files, words, line]] of Object.entries(faults)) {
    it(`names the file and line of ${name}, and the rest draws`, async () => {
      const scene = await mountScene(
        shader(`#include "${await serveFolder(files)}a.glsl"\n${USE}`) + TRIANGLE,
      );
      expect(expectError(...words).line).to.equal(line);
      expect(await middleOf(scene)).to.eql([0, 0, 255]);
    });
  }
});

describe('common-shader', () => {
  it('goes before shaders of either version, and is live', async () => {
    const modern = '#version 300 es\nout vec4 c; void main() { c = vec4(0, K, 0, 0); }';
    const scene = await mountPaused(
      shader(flat('vec4(K, 0, 0, 1)')) + shader(modern),
      'common-shader="#define K 1.\n"',
    );
    expect(await middleOf(scene)).to.eql([255, 255, 0]);
    scene.commonShader = 'const float K = .2;';
    expect(await middleOf(scene)).to.eql([51, 51, 0]);
  });
});

describe('a textarea as a live editor', () => {
  it('follows typing, keeps the last good picture, and shows the error until it is mended', async () => {
    const editor = insertEditor();
    const scene = await mountScene('<gl-shader src="#editor"></gl-shader>', 'show-errors width="300"');
    const before = await screenshot(scene);
    editor.focus();
    editor.setSelectionRange(editor.value.length, editor.value.length);

    await keyboard.type('<');
    await scene.renderComplete;
    expect(expectError('syntax error').line).to.equal(2);
    expect(await middleOf(scene)).to.eql([255, 0, 0]);
    expect(scene.shadowRoot.textContent).to.include('syntax error');
    expect((await screenshot(scene)).data).to.not.eql(before.data);

    editor.value = GREEN;
    editor.dispatchEvent(new Event('input', { bubbles: true }));
    expect(await middleOf(scene)).to.eql([0, 255, 0]);
    await scene.updateComplete;
    expect(scene.shadowRoot.textContent).to.not.include('syntax error');
  });

  it('keeps the last good picture of a Shadertoy shader whose entry point is half typed', async () => {
    const editor = insertEditor(toy('vec4(iResolution.z, 0, 0, 1)'));
    const scene = await mountScene('<gl-shader src="#editor"></gl-shader>');
    editor.value = editor.value.replace('mainImage', 'mainIma');
    editor.dispatchEvent(new Event('input', { bubbles: true }));
    expect(await middleOf(scene)).to.eql([255, 0, 0]);
    expectError();
  });

  function insertEditor(text = RED) {
    return insert(`<textarea id="editor">${text}</textarea>`).firstChild;
  }
});
