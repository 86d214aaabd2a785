// The scenes' contents, the same for every contender and in every run.

/** Width and height of the canvas, in pixels. */
export const SIDE = 512;
export const TRIANGLE = [0, 0.5, -0.5, -0.5, 0.5, -0.5];
export const TRIANGLE_3D = [0, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0];
export const SPRITE_URLS = Array.from({ length: 8 }, (_, i) => `/.cache/built/sprite-${i}.png`);
export const RADIANS = Math.PI / 180;

/** Seeded numbers between two bounds, with the few digits that markup would have. */
export function randomness() {
  let state = 1;
  return (low, high) => {
    state = (state * 48271) % 2147483647;
    return Number((low + ((high - low) * state) / 2147483647).toFixed(4));
  };
}

/** Scattered shapes, sized so that they cover about the same area whatever their number. */
export function scatter(count) {
  const random = randomness();
  const size = Number((2 / Math.sqrt(count)).toFixed(5));
  return Array.from({ length: count }, () => {
    const bytes = [0, 0, 0].map(() => Math.round(random(50, 255)));
    return {
      x: random(-0.95, 0.95),
      y: random(-0.95, 0.95),
      z: random(-0.95, 0.95),
      size,
      speed: random(60, 300),
      rgb: bytes.map((byte) => byte / 255),
      css: `#${bytes.map((byte) => byte.toString(16)).join('')}`,
    };
  });
}

/** From 0 to 1 and back, each second. Cheaper than a sine, so that the benchmark's own work stays small. */
export const wave = (time) => 1 - Math.abs(2 * (time - Math.floor(time)) - 1);

/** The x of a shape that sways from side to side. */
export const swayed = ({ x, z }, time) => x + 0.2 * z * wave(time);
