// Files for a visitor to add.
import { serveVideo } from '../features/textures/picture-files.js';
import { solid, toPng } from '../support/index.js';

export const png = async (name, color) => new File([await toPng(solid(color))], name, { type: 'image/png' });
export const textFile = (name, text) => new File([text], name);
export const video = async (name, color) =>
  new File([await (await fetch(await serveVideo(color))).blob()], name, { type: 'video/webm' });

/** A glTF square that shows a picture, with the buffer and the picture in files of their own. */
export async function modelFiles(color) {
  const corners = Float32Array.of(-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0 }] }],
    materials: [
      { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: { KHR_materials_unlit: {} } },
    ],
    extensionsUsed: ['KHR_materials_unlit'],
    textures: [{ source: 0 }],
    images: [{ uri: 'textures/base%20color.png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] },
      { bufferView: 0, componentType: 5126, count: 4, type: 'VEC2' },
    ],
    bufferViews: [{ buffer: 0, byteLength: 48 }],
    buffers: [{ byteLength: 48, uri: 'square.bin' }],
  };
  return [
    await png('Base Color.PNG', color),
    new File([corners], 'square.bin'),
    textFile('square.gltf', JSON.stringify(gltf)),
  ];
}
