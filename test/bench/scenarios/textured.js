/* global THREE */
import { SPRITE_URLS } from '../kit/data.js';
import { flatMaterial, triangleGeometry } from '../kit/three.js';
import { turningShapes } from '../kit/untuned.js';

export default turningShapes({
  title: '# shapes: tinted sprites over 8 textures, and every third a plain triangle',
  // Mipmaps blur these small sprites' edges a little differently.
  picture: { levels: 24, share: 0.01 },
  tag: ({ css }, i) =>
    i % 3
      ? ['gl-texture-quad', `color="${css}" src="${SPRITE_URLS[i % 8]}"`]
      : ['gl-triangle', `color="${css}"`],
  async prepare() {
    const maps = await Promise.all(SPRITE_URLS.map((url) => new THREE.TextureLoader().loadAsync(url)));
    const [triangle, quad] = [triangleGeometry(), new THREE.PlaneGeometry()];
    // All are marked transparent, or three.js would draw the triangles first.
    return ({ css }, i) => [
      i % 3 ? quad : triangle,
      flatMaterial({ color: css, transparent: true, map: i % 3 ? maps[i % 8] : null }),
    ];
  },
});
