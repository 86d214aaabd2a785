import {
  afterTest,
  countPixels,
  crossOrigin,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  liveContexts,
  missingUrl,
  mouse,
  paintCanvas,
  pixelAt,
  quadrants,
  release,
  serve,
  solid,
  takeConsole,
  toPng,
  toUrl,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { drawn, FONT, GLYPH_TOLERANCE, insertBox, look, mountBox, pictureOf, SAME, SWAP } from './support.js';

const RED = toUrl(solid('red', 40));
const image = (attributes = '', src = RED) => `<img src="${src}" ${attributes} style="display: block">`;
const swap = (child, attributes = '') => `<gl-effect ${attributes} src="${SWAP}">${child}</gl-effect>`;
const blues = (picture) => countPixels(picture, ([red, , blue]) => blue > red + 100);
const reds = (picture) => countPixels(picture, ([red, , blue]) => red > blue + 100);
const untilPixel = (box, x, y, color) =>
  until(async () => `${pixelAt(await look(box), x, y).slice(0, 3)}` === `${color}`, `${color} at ${x}, ${y}`);
const BLUE = [0, 0, 255];

describe('<gl-effect>', () => {
  it('fires no gl-load for the code that it fetches', async () => {
    const box = insertBox('<gl-effect preset="blur"><b>Text</b></gl-effect>');
    const loads = [];
    box.addEventListener('gl-load', (event) => loads.push(event));
    await drawn(box);
    expect(countPixels(await pictureOf(box.querySelector('gl-effect')), (pixel) => pixel[3] > 0)).to.be.above(
      100,
    );
    expect(loads).to.eql([]);
  });

  describe('takes its shader', () => {
    const child = () => image('', toUrl(quadrants(40)));

    it('from a script, an id, a file or Shadertoy', async () => {
      const toy = 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy); }';
      const { box } = await mountBox(`<script id="same" type="x-shader/x-fragment">${SAME}</script>
        <gl-effect>${child()}<script type="x-shader/x-fragment">${SAME}</script></gl-effect>
        <gl-effect src="#same">${child()}</gl-effect>
        <gl-effect src="${await serve('same.glsl', SAME)}">${child()}</gl-effect>
        <gl-effect src="${toy}">${child()}</gl-effect>`);
      for (const effect of box.querySelectorAll('gl-effect'))
        expectSamePicture(await pictureOf(effect), quadrants(40));
    });

    it('from a preset, with live uniforms, and changes it', async () => {
      const { effect } = await mountBox(
        `<gl-effect preset="vignette" u_amount="1" u_softness=".05" u_tint="lime">${image()}</gl-effect>`,
      );
      expectPixel(await pictureOf(effect), 0, 0, 'lime');
      effect.setAttribute('u_tint', 'blue');
      expectPixel(await pictureOf(effect), 0, 0, 'blue');
      effect.src = SAME;
      expectPixel(await pictureOf(effect), 0, 0, 'red');
    });

    it('from a transition, which ends on another picture', async () => {
      const fade = 'vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }';
      const { effect } = await mountBox(
        `<gl-effect src="${fade}" to="${toUrl(solid('blue'))}" progress=".25">${image()}</gl-effect>`,
      );
      expectPixel(await pictureOf(effect), 20, 20, [191, 0, 64]);
    });
  });

  it('takes uniforms, animations and further textures as children', async () => {
    const shader = `uniform sampler2D child, other; uniform float u_green, u_blue;
      void main() { gl_FragColor = texture2D(child, vec2(.5)) * vec4(.5, 0, 0, 1) + texture2D(other, vec2(.5)) * vec4(0, u_green, u_blue, 0); }`;
    const { box } = await mountBox(`<gl-effect src="${shader}" paused time="1">${image()}
      <gl-texture src="${toUrl(solid('cyan'))}"></gl-texture>
      <gl-uniform name="u_green" value=".2"></gl-uniform>
      <gl-animate attribute="u_blue" values="0; 1" duration="4s"></gl-animate>
    </gl-effect>`);
    expectPixel(await look(box), 20, 20, [128, 51, 64]);
  });

  it('draws in the room that overflow gives, without moving anything', async () => {
    const green = 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }';
    const { box, effect } = await mountBox(
      `<div style="padding: 20px"><gl-effect src="${green}" overflow="10px">${image()}</gl-effect></div>`,
    );
    const lime = ([red, green]) => green > red;
    expect(countPixels(await look(box), lime)).to.equal(60 * 60);
    expectPixel(await look(box), 10, 10, 'lime');
    expect(effect.parentNode.offsetHeight).to.equal(80);
    effect.overflow = 0;
    await until(async () => countPixels(await look(box), lime) === 40 * 40);
  });

  it('leaves its child clickable and selectable', async () => {
    const { box } = await mountBox(swap('<p style="margin: 0; font: 30px serif"><a>Words</a></p>'));
    const link = box.querySelector('a');
    let target;
    box.onclick = (event) => (target = event.target);
    await mouse.drag(link, [1, 15], [link.offsetWidth - 1, 15]);
    expect([target, `${getSelection()}`]).to.eql([link, 'Words']);
  });

  it('asks for no frame while it is still', async () => {
    await mountBox(swap(image()) + swap('Text'));
    await frames(3);
    const requests = watchFrameRequests();
    await frames(5);
    expect(requests.count).to.equal(0);
  });

  describe('follows', () => {
    it('the size and the file of an image', async () => {
      const { box } = await mountBox(swap(image()));
      const child = box.querySelector('img');
      child.width = 80;
      await untilPixel(box, 75, 75, BLUE);
      child.srcset = toUrl(solid('blue'));
      await untilPixel(box, 75, 75, [255, 0, 0]);
    });

    it('an image that arrives late, and one that takes its place', async () => {
      const url = await serve('a.png', await toPng(solid('red', 40)), { type: 'image/png', held: true });
      const box = insertBox(swap(image('loading="lazy"', url)));
      await frames(2);
      await release(url);
      await untilPixel(box, 20, 20, BLUE);
      box.querySelector('gl-effect').innerHTML = image('', toUrl(solid('yellow', 40)));
      await untilPixel(box, 20, 20, [0, 255, 255]);
    });

    it('being shown, moved into a shadow root, and a theme around it', async () => {
      const box = insertBox(`<style>.dark { --ink: blue }</style><div hidden>
        ${swap('<b style="font-size: 40px; color: var(--ink, red)">Text</b>')}</div><div></div>`);
      const [holder, host] = box.firstChild.querySelectorAll('div');
      const untilAll = (wanted, other) =>
        until(async () => {
          const picture = await look(box);
          return wanted(picture) > 300 && !other(picture);
        });
      await frames(2);
      holder.hidden = false;
      await untilAll(blues, reds);
      host.attachShadow({ mode: 'open' }).append(holder);
      box.className = 'dark';
      await frames(2);
      await untilAll(reds, blues);
      box.className = '';
      await untilAll(blues, reds);
    });

    it('a canvas and a video', async () => {
      const canvas = paintCanvas(40, 40, () => {});
      const paint = (fillStyle) =>
        Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(0, 0, 40, 40);
      const { box, effect } = await mountBox(swap(''));
      paint('red');
      effect.append(canvas);
      await untilPixel(box, 20, 20, BLUE);
      paint('yellow');
      await untilPixel(box, 20, 20, [0, 255, 255]);
      const video = Object.assign(document.createElement('video'), {
        muted: true,
        srcObject: canvas.captureStream(),
      });
      afterTest(() => video.srcObject.getTracks()[0].stop());
      effect.replaceChildren(video);
      video.play().catch(() => {});
      for (const [color, count] of [
        ['red', blues],
        ['blue', reds],
      ])
        await until(async () => (paint(color), count(await look(box)) > 1500), `a ${color} frame`);
    });

    it('edits, styles, wrapping and fonts of text', async () => {
      const style = 'margin: 0; font: bold 30px Late, serif';
      const { box } = await mountBox(swap(`<p style="${style}; color: red">Old</p>`), 200, 80);
      const plain = insertBox(`<p style="${style}; color: blue">Old</p>`, 200, 80);
      const change = async (edit, what) => {
        for (const each of [box, plain]) edit(each.querySelector('p'), each);
        await until(async () => {
          const [actual, expected] = [await look(box), await look(plain)];
          const differs = (pixel, x, y) => Math.abs(pixel[0] - pixelAt(expected, x, y)[0]) > GLYPH_TOLERANCE;
          return !reds(actual) && blues(actual) > 100 && countPixels(actual, differs) < 20;
        }, what);
      };
      await change((text) => (text.firstChild.data = 'New words'), 'an edit');
      await change((text) => (text.style.fontStyle = 'italic'), 'a style');
      await change((_text, each) => (each.firstChild.style.width = '100px'), 'wrapping');
      const font = await new FontFace('Late', `url(${FONT})`, { weight: '200 800' }).load();
      afterTest(() => document.fonts.delete(font));
      await change(() => document.fonts.add(font), 'a font');
    });
  });

  describe('shows the child as it is', () => {
    it('with one error for an image that cannot be read', async () => {
      const url = crossOrigin(await serve('a.png', await toPng(solid('red', 40)), { type: 'image/png' }));
      const { box } = await mountBox(swap(image('', url)));
      expectPixel(await look(box), 20, 20, 'red');
      expectError('<gl-effect', 'CORS');
    });

    for (const [name, attributes, message] of [
      ['a shader that does not compile', 'src="void main() { nonsense; }"', 'nonsense'],
      ['a preset that does not exist', 'preset="riple"', 'ripple'],
      ['a missing file', `src="${missingUrl('a.glsl')}"`, '404'],
    ]) {
      it(`with one error for ${name}`, async () => {
        const { box, effect } = await mountBox(`<gl-effect ${attributes}>${image()}</gl-effect>`);
        expectPixel(await look(box), 20, 20, 'red');
        expect(expectError('<gl-effect', message).target).to.equal(effect);
      });
    }

    it('with one error for an image in a rotated element', async () => {
      const { box } = await mountBox(swap(`<div style="width: 40px; rotate: 5deg">${image()}</div>`));
      expectPixel(await look(box), 20, 20, 'red');
      expectError('<div> is rotated or scaled');
    });

    for (const [message, rule] of Object.entries({
      'vertical text': 'p { writing-mode: vertical-rl }',
      'list markers': 'p { display: list-item }',
      ellipsis: 'p { width: 70px; overflow: hidden; text-overflow: ellipsis }',
      '::first-letter': 'p::first-letter { font-size: 50px }',
    })) {
      it(`with one error for ${message}`, async () => {
        const text = '<p style="margin: 0; font: bold 30px serif; color: red">Headline</p>';
        const { box } = await mountBox(`<style>${rule}</style>${swap(text)}`);
        expect(reds(await look(box))).to.be.above(100);
        expectError(message);
      });
    }

    it('while the context is lost', async () => {
      const { box } = await mountBox(swap(image()));
      const extension = liveContexts().at(-1).getExtension('WEBGL_lose_context');
      extension.loseContext();
      await untilPixel(box, 20, 20, [255, 0, 0]);
      extension.restoreContext();
      await untilPixel(box, 20, 20, BLUE);
      takeConsole('warn');
    });

    it('once it has been taken out of the effect', async () => {
      const { box } = await mountBox(swap(image()) + swap('<b style="font-size: 30px; color: red">Text</b>'));
      expect(reds(await look(box))).to.equal(0);
      for (const effect of box.querySelectorAll('gl-effect')) effect.replaceWith(effect.firstChild);
      await until(async () => reds(await look(box)) > 40 * 40 + 100);
    });
  });

  it('draws a hundred on one page, within the limit on contexts', async () => {
    const box = insertBox(swap(`<img src="${RED}" width="20" style="float: left">`).repeat(100), 200, 200);
    await drawn(box);
    expect(blues(await look(box))).to.equal(200 * 200);
    expect(liveContexts().length).to.be.at.most(8);
  });
});
