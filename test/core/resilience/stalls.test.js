import '../../../src/entries/index.js';
import { counter, cover } from '../scenes.js';
import {
  afterTest,
  expect,
  expectPixel,
  frames,
  insert,
  pixelAt,
  readPixels,
  release,
  screenshot,
  serve,
  solid,
  toPng,
  until,
} from '../../support/index.js';

const POSTER = '<div slot="poster" style="background: magenta"></div>';
const insertScene = (children) =>
  insert(`<gl-scene width="32" height="32" pixel-ratio="1">${POSTER}${children}</gl-scene>`).firstChild;
const middleOnScreen = async (scene) => pixelAt(await screenshot(scene), 16, 16);

async function hangingPicture() {
  const url = await serve('slow.png', await toPng(solid('lime')), { held: true });
  afterTest(() => release(url));
  return url;
}

describe('a texture whose request hangs', () => {
  const counts = async (scene) => {
    const [red, , blue] = await middleOnScreen(scene);
    return red > 2 && blue === 0;
  };

  it('holds nothing back if its shape is hidden', async () => {
    const scene = insertScene(
      `${counter('n')}<gl-texture-quad hidden src="${await hangingPicture()}"></gl-texture-quad>`,
    );
    await until(() => scene.stats.frames > 5);
    expect(await counts(scene)).to.equal(true);
  });

  it('holds the poster and feedback back only for a while, and shows when it comes', async () => {
    const url = await hangingPicture();
    const scene = insertScene(`${counter('n')}<gl-texture-quad src="${url}"></gl-texture-quad>`);
    await frames(3);
    expect(await middleOnScreen(scene)).to.eql([255, 0, 255, 255]);
    await until(() => counts(scene));
    await release(url);
    expectPixel(await readPixels(scene), 16, 16, 'lime');
  });
});

describe('scenes that share a context', () => {
  it('carry on when the one that opened it has gone with an iframe', async () => {
    const markup = (color) =>
      `<gl-scene width="16" height="16" antialias="false">${cover(`color="${color}"`)}</gl-scene>`;
    const page = insert(markup('red').repeat(6) + '<iframe></iframe>');
    await Promise.all([...page.querySelectorAll('gl-scene')].map((scene) => scene.renderComplete));
    const frame = page.lastChild;
    const opener = insert(markup('blue')).firstChild;
    frame.contentDocument.body.append(opener);
    await opener.renderComplete;
    const other = insert(markup('blue')).firstChild;
    await other.renderComplete;
    frame.remove();
    await frames(2);
    other.firstChild.color = 'lime';
    expectPixel(await readPixels(other), 8, 8, 'lime');
  });
});

describe('a page that is about to be printed', () => {
  it('has a picture in every scene, however far down', async () => {
    const shader = (i) =>
      `<gl-shader>void main() { gl_FragColor = vec4(${i}. / 255., 0, 1, 1); }</gl-shader>`;
    const scenes = Array.from(
      { length: 10 },
      (_, i) =>
        `<gl-scene width="16" height="16" style="display: block; margin-top: 2000px">${shader(i * 20)}</gl-scene>`,
    );
    const page = insert(scenes.join(''));
    await frames(3);
    dispatchEvent(new Event('beforeprint'));
    // All are read in this task, as printing does.
    const pictures = [...page.children].map((scene) => readPixels(scene.shadowRoot.querySelector('canvas')));
    for (const [i, picture] of pictures.entries()) expectPixel(await picture, 8, 8, [i * 20, 0, 255]);
  });
});
