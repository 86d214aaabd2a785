import { sceneTag } from '../kit/tags.js';
import { versus } from '../kit/targets.js';

const [WIDTH, HEIGHT] = [1920, 1080];

/** Moving lamps, which are cheap to draw, so that the bloom is most of a frame. */
const LAMPS = `
  uniform float time;
  void main() {
    vec2 cell = fract(gl_FragCoord.xy / 360.0 + time * 0.2) - 0.5;
    gl_FragColor = vec4(vec3(3.0, 1.5, 0.5) * step(length(cell), 0.05), 1.0);
  }`;

export default {
  title: 'Bloom at 1080p',
  viewport: { width: WIDTH, height: HEIGHT },
  hasNoEdges: true,
  rounds: (usual) => Math.min(usual, 7),
  // Each has its own falloff, so only the lamps and the rough level of the glow are alike.
  picture: { levels: 64, share: 0.05 },
  targets: [versus('frame', ['unreal-bloom'], 1)],
  programs: {
    'unreal-bloom': `export { Vector2, WebGLRenderer } from 'three';
      export { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
      export { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
      export { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
      export { CopyShader } from 'three/addons/shaders/CopyShader.js';`,
  },
  contenders: {
    async 'gl-elements'() {
      document.body.innerHTML = sceneTag(
        `<gl-shader>${LAMPS}</gl-shader><gl-filter preset="bloom" u_threshold="1" u_radius="300" u_strength="0.5"></gl-filter>`,
        `width="${WIDTH}" height="${HEIGHT}"`,
      );
      await document.querySelector('gl-scene').renderComplete;
    },

    async 'unreal-bloom'() {
      const three = await import('/.cache/built/bloom-unreal-bloom.js');
      const renderer = new three.WebGLRenderer({ depth: false });
      renderer.setSize(WIDTH, HEIGHT);
      document.body.append(renderer.domElement);
      const { vertexShader } = three.CopyShader;
      const lamps = new three.ShaderPass({
        uniforms: { time: { value: 0 } },
        vertexShader,
        fragmentShader: LAMPS,
      });
      const composer = new three.EffectComposer(renderer);
      composer.addPass(lamps);
      // As the last pass, it draws to the screen itself, which spares an OutputPass.
      composer.addPass(new three.UnrealBloomPass(new three.Vector2(WIDTH, HEIGHT), 0.3, 0.5, 1));
      return (time) => {
        lamps.uniforms.time.value = time;
        composer.render();
      };
    },
  },
};
