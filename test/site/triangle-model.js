const CORNERS = Buffer.from(Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0).buffer);

/** One triangle. The loader tells glTF from GLB by the content, so this serves as both. */
export const GLTF = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] },
  ],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${CORNERS.toString('base64')}` }],
});
