import { keys } from 'idb-keyval';
import { exportOf, image, input, tab as toyTab } from '../features/shadertoy/exports.js';
import { expect, until } from '../support/index.js';
import { modelFiles, png, textFile, video } from './sample-files.js';
import { fileStore, openMarkup, openTab, scene, triangle, useEmptyStorage } from './tab.js';

const TOY =
  'void mainImage(out vec4 color, in vec2 pixel) {\r\n\tcolor = vec4(0, 0, 1, 1); // </script> a<b\r\n}';
const quad = (name) => scene(`<gl-texture-quad src="${name}" scale="2"></gl-texture-quad>`);

describe('a bare shader', () => {
  useEmptyStorage();

  it('draws when it is pasted anywhere in the starter, and Undo takes it back', async () => {
    const tab = await openTab('playground.html');
    tab.focus('<gl-rot');
    tab.paste(TOY);
    await tab.expectColor('blue');
    await tab.pressWithControl('z');
    expect(tab.markup).to.equal(tab.bench.starter);
  });

  it('draws when it is pasted over everything, inside a scene, or with the editor out of focus', async () => {
    const tab = await openMarkup(triangle('red'));
    tab.focus('"black">\n');
    tab.paste(TOY);
    await tab.expectColor('blue', 0.1, 0.1);
    await tab.expectColor('red');
    await tab.pressWithControl('a');
    tab.paste('```glsl\nvoid main()\n{\n  gl_FragColor = vec4(0, 1, 0, 1);\n}\n```');
    await tab.expectColor('lime');
    tab.paste(TOY, 'body');
    await until(() => tab.markup.includes('mainImage'));
    await tab.expectColor('blue', 0.5, 0.75);
  });

  it('is left alone inside a script', async () => {
    const markup = scene('<gl-shader><script type="x-shader/x-fragment"></script></gl-shader>');
    const tab = await openMarkup(markup);
    tab.focus('x-fragment">');
    tab.paste('void main() { gl_FragColor = vec4(1); }');
    expect(tab.markup).to.equal(markup.replace('</script', 'void main() { gl_FragColor = vec4(1); }$&'));
  });

  it('draws from a link, and gets the sample picture for its channels', async () => {
    const tab = await openMarkup(
      'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, vec2(.5, .05)); }',
    );
    await tab.expectColor('#1d2250');
    expect(tab.texts('.problems button')).to.eql([]);
  });
});

describe('a file', () => {
  useEmptyStorage();

  it('that is dropped is drawn, kept with the draft, replaced by its name and removed', async () => {
    const tab = await openMarkup('');
    await tab.add(await png('My photo (1).png', 'red'));
    expect(tab.markup).to.include('src="My-photo-1-.png"');
    await tab.expectColor('red');
    const { markup } = tab;
    await tab.add(await png('My photo (1).png', 'blue'));
    await tab.expectColor('blue');
    tab.close();

    const later = await openTab('playground.html');
    expect(later.markup).to.equal(markup);
    await later.expectColor('blue');
    later.$('#files').click();
    later.button('Remove').click();
    await until(() => /no file named My-photo-1-\.png\. Drop it/.test(later.texts('.problems button')));
    expect(await keys(fileStore)).to.eql([]);
  });

  it('that is pasted goes into the attribute at the caret, under a name of its own', async () => {
    const tab = await openMarkup(quad('hills.svg'));
    for (const [color, name] of [
      ['red', 'image.png'],
      ['blue', 'image-2.png'],
    ]) {
      // prettier-ignore
      tab.focus('src="');
      tab.paste([await png('image.png', color)]);
      await until(() => tab.markup === quad(name));
      await tab.expectColor(color);
    }
  });

  it('that is picked mends markup that names it', async () => {
    const tab = await openMarkup(quad('img/late.png'));
    expect(tab.texts('.problems button').join())
      .to.match(/no file named late\.png/)
      .and.not.match(/host|draft:/);
    const transfer = new DataTransfer();
    transfer.items.add(await png('late.png', 'lime'));
    Object.assign(tab.$('#picker'), { files: transfer.files }).dispatchEvent(new Event('change'));
    await tab.notice(/^Added late.png/);
    await tab.expectColor('lime');
    expect([tab.markup, tab.texts('.problems button')]).to.eql([quad('img/late.png'), []]);
  });

  it('plays if it is a video', async () => {
    const tab = await openMarkup('');
    await tab.add(await video('clip.webm', 'red'));
    await tab.expectColor('red', 0.5, 0.5, 40);
  });

  it('is drawn with its other files if it is a model', async () => {
    const tab = await openMarkup('');
    await tab.add(...(await modelFiles('lime')));
    expect(tab.markup).to.include('<gl-model src="square.gltf">').and.not.include('.PNG');
    await tab.expectColor('lime');
  });

  it('serves includes, HTML, CSS and scripts, also after an edit in place', async () => {
    const box = 'style="margin: 0; flex: 1; min-height: 0; width: 100%';
    const tab = await openMarkup(`<img src="a.png" ${box}"><div ${box}; background: url(b.png)"></div>
      <gl-scene><gl-shader><script type="x-shader/x-fragment">#include "ink.glsl"
        void main() { gl_FragColor = INK; }</script></gl-shader></gl-scene>`);
    expect(tab.texts('.problems button')).to.have.length(3);
    await tab.add(
      await png('a.png', 'red'),
      await png('b.png', 'blue'),
      textFile('ink.glsl', '#define INK vec4(0, 1, 0, 1)'),
    );
    for (const [at, color] of ['red', 'blue', 'lime'].entries())
      await tab.expectColor(color, 0.5, 0.17 + at / 3);
    tab.replace('a.png', 'b.png');
    await tab.expectColor('blue', 0.5, 0.17);
    tab.replace(
      tab.markup,
      `<script>fetch('ink' + '.glsl').then(async (response) =>
      document.documentElement.style.background = /INK/.test(await response.text()) ? 'gold' : 'red')</script>`,
    );
    await tab.expectColor('gold');
  });

  it('gets its markup if it is a table or a Shadertoy export', async () => {
    const tab = await openMarkup('');
    await tab.add(
      textFile('flights.csv', '\ufeffFlights, 2025\r\n\r\ncity;"miles; flown";delay\r\nOslo;1,5;-3\r\n'),
    );
    expect(tab.markup)
      .to.include('<gl-data id="table" src="flights.csv">')
      .and.include('data="#table" x="miles; flown" y="delay"');
    await tab.add(
      textFile('waves.json', JSON.stringify([{ info: {}, renderpass: [{ type: 'image', code: TOY }] }])),
    );
    expect(tab.markup).to.include('<gl-shader src="waves.json">').and.include('flights.csv');
  });

  it('draws if it is a Shadertoy export with several tabs', async () => {
    const tab = await openMarkup('');
    const toy = exportOf(
      toyTab('Image', image('texture(iChannel0, uv).bgra'), [input(0, 'buffer', 'A')]),
      toyTab('Buffer A', image('INK')),
      toyTab('Common', '#define INK vec4(1, 0, 0, 1)'),
    );
    await tab.add(textFile('XsX3zl (1).json', JSON.stringify([toy])));
    await tab.expectColor('blue');
    expect(tab.texts('.problems button')).to.eql([]);
  });

  it('opens as a new draft if it is a page', async () => {
    const tab = await openMarkup(triangle('white'));
    tab.replace('white', 'red');
    await tab.add(textFile('page.html', quad('a.png')), await png('a.png', 'blue'));
    await tab.expectColor('blue');
    expect(localStorage).to.have.length(2);
  });

  it('is refused past the limit', async () => {
    const tab = await openMarkup('');
    tab.drop(new File([new Uint8Array(64e6 + 1)], 'film.mp4'));
    await tab.notice(/^Nothing was added.*64 MB/);
    expect([tab.markup, localStorage.length]).to.eql(['', 0]);
  });
});
