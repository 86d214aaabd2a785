import {
  itWith,
  expect,
  expectPixel,
  frames,
  insert,
  mountScene,
  mouse,
  readPixels,
  touch,
  until,
} from '../../support/index.js';
import { expectIdle, flat, middleOf, mountPaused, shader, toy } from '../shaders/helpers.js';

describe('built-in uniforms', () => {
  const cases = {
    'float u_time': 'u_time == 1.5',
    'float uTime': 'uTime == 1.5',
    'int frame': 'frame == 0',
    'float u_frame': 'u_frame == 0.',
    'vec2 resolution': 'resolution == vec2(128, 96)',
    'vec3 u_resolution': 'u_resolution.xy == vec2(128, 96)',
    'float u_Width, u_Height': 'u_Width == 128. && u_Height == 96.',
    'float pixelRatio': 'pixelRatio == 2.',
    'vec4 u_date': 'u_date.x > 2020. && u_date.y < 12. && u_date.z >= 1. && u_date.w < 86401.',
    'vec3 u_color': 'u_color == vec3(0, 0, 1)',
    'float hover': 'hover == 0.',
    'vec2 delta': 'delta == vec2(0)',
    'vec3 time': 'time == vec3(0)',
  };
  for (const [declaration, condition] of Object.entries(cases)) {
    it(declaration, async () => {
      const source = flat(`vec4(0, ${condition}, 0, 1)`, `uniform ${declaration};`);
      const scene = await mountPaused(
        shader(source, 'color="blue"'),
        'time="1.5" pixel-ratio="2" height="48"',
      );
      expect(await middleOf(scene)).to.eql([0, 255, 0]);
    });
  }

  it('time, delta and frame follow step()', async () => {
    const source = flat(
      'vec4(time, delta * 6., float(frame) / 255., 1)',
      'uniform float time, delta; uniform int frame;',
    );
    const scene = await mountPaused(shader(source));
    await scene.step(12);
    expectPixel(await readPixels(scene), 5, 5, [51, 26, 12]);
  });

  it('give way to a given value, and then the scene is idle', async () => {
    const scene = await mountScene(shader(toy('vec4(iTime, 0, 0, 1)'), 'uniform-iTime="0.2"'));
    expect(await middleOf(scene)).to.eql([51, 0, 0]);
    await expectIdle(scene);
  });
});

describe('the pointer', () => {
  const MOUSE = shader(flat('vec4(u_mouse / 255., 0, 1)', 'uniform vec2 u_mouse;'));

  it('is in drawing-buffer pixels, under a CSS transform too', async () => {
    const scene = await mountScene(
      MOUSE,
      'pixel-ratio="2" style="transform: scale(2); transform-origin: 0 0"',
    );
    await mouse.move(scene, 20, 28);
    expectPixel(await readPixels(scene), 5, 5, [20, 100, 0]);
  });

  it('is followed under content that overlaps the scene', async () => {
    const scene = await mountScene(MOUSE);
    insert('<div style="position: fixed; inset: 0"></div>');
    await mouse.move(scene, 10, 14);
    expectPixel(await readPixels(scene), 5, 5, [10, 50, 0]);
  });

  itWith('touch')('may be a finger', async () => {
    const scene = await mountScene(MOUSE);
    await touch.tap(scene, 10, 14);
    expectPixel(await readPixels(scene), 5, 5, [10, 50, 0]);
  });

  it('eases hover up and down, then lets the scene idle', async () => {
    const scene = await mountScene(shader(flat('vec4(hover, 0, 0, 1)', 'uniform float hover;')));
    await mouse.move(scene, 10, 10);
    await until(async () => (await middleOf(scene))[0] === 255);
    await mouse.move(scene, 200, 200);
    await until(async () => (await middleOf(scene))[0] === 0);
    await expectIdle(scene);
  });

  it('draws a frame only for a shader that uses it', async () => {
    const scenes = [await mountScene(MOUSE), await mountScene(shader(toy('vec4(p, 0, 1)')))];
    await expectIdle(scenes[0]);
    const before = scenes.map((scene) => scene.stats.frames);
    for (const scene of scenes) await mouse.move(scene, 10, 10);
    await frames(3);
    expect(scenes.map((scene, i) => scene.stats.frames > before[i])).to.eql([true, false]);
    await mouse.move(scenes[0], 200, 200);
    await expectIdle(scenes[0]);
  });
});

describe('a shader', () => {
  const animated = {
    time: flat('vec4(fract(time))', 'uniform float time;'),
    iTime: toy('vec4(fract(iTime))'),
    iFrame: toy('vec4(iFrame % 2)'),
    iDate: toy('fract(iDate)'),
    'time in a macro': `#define T(x) sin(iTime * x)\n${toy('vec4(T(2.))')}`,
  };
  for (const [name, source] of Object.entries(animated)) {
    it(`animates with ${name}, until paused`, async () => {
      const scene = await mountScene(shader(source));
      const before = scene.stats.frames;
      await until(() => scene.stats.frames > before + 2);
      scene.paused = true;
      await expectIdle(scene);
    });
  }

  const still = {
    'only declares time': flat('vec4(1)', 'uniform float u_time;'),
    'names time in a comment, a skipped block and an unused macro': `// iTime\n#define T iTime\n#if 0\niTime\n#endif\n${toy('vec4(1)')}`,
    'has a variable of its own called time': `float time = .5;\n${toy('vec4(time)')}`,
    'uses only its size and the pointer': toy('vec4(iResolution, 1) + iMouse'),
  };
  for (const [name, source] of Object.entries(still)) {
    it(`is idle if it ${name}`, async () => expectIdle(await mountScene(shader(source))));
  }

  it('is idle while hidden', async () => expectIdle(await mountScene(shader(animated.iTime, 'hidden'))));
});

describe('<gl-uniform for>', () => {
  const controls = {
    'a range': [
      '<input id="c" type="range" max="1" step="0.1" value="0.2">',
      'float',
      { value: 0.6 },
      [51, 153],
    ],
    'a checkbox': ['<input id="c" type="checkbox">', 'bool', { checked: true }, [0, 255]],
    'a colour': ['<input id="c" type="color" value="#100000">', 'vec3', { value: '#800000' }, [16, 128]],
    'a select': ['<select id="c"><option>0<option>1</select>', 'int', { value: 1 }, [0, 255]],
  };
  for (const [name, [markup, type, change, [before, after]]] of Object.entries(controls)) {
    it(`follows ${name}`, async () => {
      const control = insert(markup).firstChild;
      const source = flat('vec4(float(k), 0, 0, 1)', `uniform ${type} k;`);
      const scene = await mountScene(shader(source, '', '<gl-uniform name="k" for="c"></gl-uniform>'));
      expect(await middleOf(scene)).to.eql([before, 0, 0]);
      Object.assign(control, change).dispatchEvent(new Event('input', { bubbles: true }));
      expect(await middleOf(scene)).to.eql([after, 0, 0]);
    });
  }
});

describe('viewProgress', () => {
  it('follows a scroller in a shadow root as the scene crosses the window, and rests between', async () => {
    const root = insert('').attachShadow({ mode: 'open' });
    const source = flat('vec4(viewProgress, 0, 0, 1)', 'uniform float viewProgress;');
    root.innerHTML = `<div style="height: 100vh; overflow: auto"><div style="padding: 100vh 0">
      <gl-scene width="64" height="64" style="display: block">${shader(source)}</gl-scene>
    </div></div>`;
    const scene = root.querySelector('gl-scene');
    await scene.renderComplete;
    for (const share of [0.25, 0.75]) {
      const drawn = scene.stats.frames;
      root.firstElementChild.scrollTop = share * (innerHeight + 64);
      await until(() => scene.stats.frames > drawn);
      expectPixel(await readPixels(scene), 5, 5, [255 * share, 0, 0]);
    }
    await expectIdle(scene);
  });
});
