/* global THREE */
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { LIT_TAGS, litStage } from '../kit/three.js';

const MODEL = '/.cache/built/model.glb';

export default {
  title: 'A glTF model, from request to picture',
  loads: (rounds) => rounds,
  // The two approximate the same lighting model in their own ways.
  picture: { levels: 24, share: 0.02 },
  targets: [versus('mount', ['three'], 1)],
  contenders: {
    // The time includes fetching our loader, which loads on demand. GLTFLoader is in the page already.
    async 'gl-elements'() {
      await glScene(`${LIT_TAGS}<gl-model src="${MODEL}"></gl-model>`);
    },

    async three() {
      const loading = new THREE.GLTFLoader().loadAsync(MODEL);
      const { scene, render } = litStage();
      scene.add((await loading).scene);
      return render;
    },
  },
};
