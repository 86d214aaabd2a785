// The pages whose download `npm run size` holds to a ceiling, in gzipped kB. A page that misses its ceiling has its
// present size in `missed`, so that it cannot grow. docs/performance.md gives the causes.

/** A glTF file of one triangle. */
function triangleGltf() {
  const positions = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
    ],
    bufferViews: [{ buffer: 0, byteLength: positions.length }],
    buffers: [
      {
        byteLength: positions.length,
        uri: `data:application/octet-stream;base64,${positions.toString('base64')}`,
      },
    ],
  });
}

export const PAGES = [
  {
    name: 'One full-screen shader',
    ceiling: 35,
    missed: 64,
    markup: `<gl-scene><gl-shader u_ink="teal"><script type="x-shader/x-fragment">
      uniform vec3 u_ink;
      void mainImage(out vec4 color, vec2 pixel) { color.rgb = u_ink * fract(pixel.x / iResolution.x + iTime); }
    </script></gl-shader></gl-scene>`,
  },
  {
    name: 'One effect on an image',
    ceiling: 45,
    missed: 76,
    markup: '<gl-effect preset="ripple"><img src="a.svg" alt=""></gl-effect>',
    files: {
      'a.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle r="64" /></svg>',
    },
  },
  {
    name: 'A triangle in a rotator',
    ceiling: 45,
    missed: 52,
    markup: '<gl-scene><gl-rotator><gl-triangle color="red"></gl-triangle></gl-rotator></gl-scene>',
  },
  {
    name: 'A lit sphere',
    ceiling: 65,
    markup:
      '<gl-scene><gl-camera></gl-camera><gl-light></gl-light><gl-sphere color="red"></gl-sphere></gl-scene>',
  },
  {
    name: 'A glTF model under an orbit camera',
    ceiling: 120,
    markup:
      '<gl-scene><gl-camera auto-frame orbit></gl-camera><gl-model src="model.gltf"></gl-model></gl-scene>',
    files: { 'model.gltf': triangleGltf() },
  },
  {
    name: 'A scatter plot with axes and a legend',
    ceiling: 100,
    markup: `<gl-scene width="640" height="400">
      <gl-data id="flights" src="flights.csv"></gl-data>
      <gl-camera auto-frame pan-zoom x-scale="log"></gl-camera>
      <gl-points data="#flights" x="distance" y="delay" color-by="hour" colormap="viridis"></gl-points>
      <gl-axis side="bottom" label="Miles" grid></gl-axis>
      <gl-axis side="left" label="Minutes late"></gl-axis>
      <gl-legend></gl-legend>
    </gl-scene>`,
    files: { 'flights.csv': 'distance,delay,hour\n200,5,6\n2400,-10,21\n' },
  },
];

export const CLASSIC = { name: 'The classic script', ceiling: 175, missed: 220 };
