// A shop's product view, as a whole page: one model under a studio light, with a camera that the visitor can turn.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BENCH } from '../driver/paths.js';
import { SIDE } from './data.js';
import { sceneTag } from './tags.js';

export const PRODUCT = '/.cache/built/headphones.glb';
export const [EYE, TARGET, FOV] = [[0, 0.1, 0.6], [0, 0.1, 0], 30];

/** A library may draw other things first, such as its studio. The picture counts once the whole model is in it. */
export function awaitWholeModel() {
  const glb = readFileSync(join(BENCH, PRODUCT));
  const { nodes, meshes, accessors } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  const primitives = nodes.flatMap(({ mesh }) => meshes[mesh]?.primitives ?? []);
  const total = primitives.reduce((sum, { indices }) => sum + accessors[indices].count, 0);
  return `<script>bench.leastIndices = ${total}</script>`;
}

export const productTags = () =>
  sceneTag(`<gl-camera position="${EYE}" target="${TARGET}" fov="${FOV}" orbit></gl-camera>
    <gl-model src="${PRODUCT}"></gl-model>`);

export const modelViewerTag = () =>
  `<model-viewer src="${PRODUCT}" camera-controls interaction-prompt="none" camera-orbit="0deg 90deg ${EYE[2]}m"
    camera-target="${TARGET.join('m ')}m" min-camera-orbit="auto auto 0m" max-camera-orbit="auto auto 9m" field-of-view="${FOV}deg"
    style="width: ${SIDE}px; height: ${SIDE}px; --progress-bar-height: 0"></model-viewer>`;

/** Each library has a studio of its own, so only gross differences count. */
export const SAME_PRODUCT = { levels: 64, share: 0.03 };
