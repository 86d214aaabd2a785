import { GlTriangle } from '../../../src/entries/index.js';
import { expect, expectWarning, mountScene, takeConsole } from '../../support/index.js';

const TAGS =
  `animate attribute box camera circle cone curve cylinder group label light line mesh model pass path
  plane points rotator scene shader sphere texture texture-quad torus triangle uniform use`.split(/\s+/);

describe('a misspelt attribute', () => {
  for (const [markup, wrong, right] of [
    ['<gl-triangle colour="red"></gl-triangle>', 'colour', 'color'],
    ['<gl-triangle depthTest></gl-triangle>', 'depthtest', 'depth-test'],
    ['<gl-line widht="3"></gl-line>', 'widht', 'width'],
    ['<gl-group hiden></gl-group>', 'hiden', 'hidden'],
    ['<gl-group><gl-animate durration="3"></gl-animate></gl-group>', 'durration', 'duration'],
  ]) {
    it(`${wrong} is taken for ${right}`, async () => {
      await mountScene(markup);
      expectWarning(`has no attribute ${wrong}. Did you mean ${right}?`);
    });
  }

  it('is noticed on the scene, and when it is set later', async () => {
    const scene = await mountScene('<gl-box></gl-box>', 'clear-colour="red"');
    expectWarning('<gl-scene>', 'clear-color?');
    scene.firstChild.setAttribute('positon', '1 1');
    await scene.renderComplete;
    expectWarning('<gl-box>', 'position?');
  });

  it('is told once for many shapes', async () => {
    await mountScene('<gl-triangle colour="red"></gl-triangle>'.repeat(50));
    expectWarning('color?');
  });

  it("is none of HTML's or a framework's own, on any tag", async () => {
    const names =
      `accesskey autocapitalize autocorrect autofocus class contenteditable dir draggable enterkeyhint
      exportparts hidden id inert inputmode is itemid itemprop itemref itemscope itemtype lang nonce part popover role
      slot spellcheck style tabindex title translate onclick data-x data-color aria-label _ngcontent-ng-c1 ng-color
      x-data x-color x-for hx-target v-for v-color :color :position @color .color [color] #color ref key wire:key
      u_color u_scale u_size uniform-color`.split(/\s+/);
    const attributes = names.map((name) => `${name}=""`).join(' ');
    const named = (tag) => (/attribute|uniform/.test(tag) ? 'name="a"' : '');
    await mountScene(TAGS.map((tag) => `<gl-${tag} ${named(tag)} ${attributes}></gl-${tag}>`).join(''));
    expect(takeConsole('warn')).to.eql([]);
  });

  it('is not a camelCase name that a server wrote and a framework then bound', async () => {
    const mounting = mountScene('<gl-triangle depthTest="false"></gl-triangle>');
    document.querySelector('gl-triangle').depthTest = false;
    await mounting;
    expect(takeConsole('warn')).to.eql([]);
  });

  it("is not a subclass's own, though that can be misspelt too", async () => {
    customElements.define(
      'my-star',
      class extends GlTriangle {
        static properties = { colour: {}, spikes: {} };
        scales = [];
      },
    );
    await mountScene('<my-star colour="red" scales="1" spikse="3"></my-star>');
    expectWarning('<my-star> has no attribute spikse. Did you mean spikes?');
  });
});
