/* global PIXI */
import { RADIANS, scatter, SIDE, SPRITE_URLS } from '../kit/data.js';
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';

export default {
  title: '# turning sprites over 8 textures',
  size: 5_000,
  isShapes: true,
  data: scatter,
  // Mipmaps blur these small sprites' edges a little differently.
  picture: { levels: 24, share: 0.01 },
  targets: [versus('main', ['pixi'], 1), versus('frame', ['pixi'], 1)],
  contenders: {
    async 'gl-elements'(shapes) {
      const quad = ({ x, y, size }, i) =>
        `<gl-texture-quad src="${SPRITE_URLS[i % 8]}" position="${x} ${y}" scale="${size * 1.5}"></gl-texture-quad>`;
      const quads = [...(await glScene(shapes.map(quad).join(''))).children];
      return (time) => {
        for (let i = 0; i < shapes.length; i++) quads[i].rotation = shapes[i].speed * time;
      };
    },

    async pixi(shapes) {
      const app = new PIXI.Application();
      const { ANTIALIAS: antialias } = globalThis;
      await app.init({ width: SIDE, height: SIDE, antialias, preference: 'webgl', autoStart: false });
      document.body.append(app.canvas);
      // With mipmaps, as gl-elements samples by default.
      const load = (src) => PIXI.Assets.load({ src, data: { autoGenerateMipmaps: true } });
      const textures = await Promise.all(SPRITE_URLS.map(load));
      const half = SIDE / 2;
      const sprites = shapes.map(({ x, y, size }, i) => {
        const sprite = new PIXI.Sprite({ texture: textures[i % 8], anchor: 0.5 });
        sprite.position.set((1 + x) * half, (1 - y) * half);
        sprite.setSize(size * 1.5 * half);
        return app.stage.addChild(sprite);
      });
      return (time) => {
        for (let i = 0; i < shapes.length; i++) sprites[i].rotation = -shapes[i].speed * time * RADIANS;
        app.render();
      };
    },
  },
};
