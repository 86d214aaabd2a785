// Writes demo/examples/headphones.glb, which the product configurator and the docs show. Lengths are in millimetres.
//   node .tools/demo-model/write.js
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import {
  KHRMaterialsClearcoat,
  KHRMaterialsSheen,
  KHRMaterialsVariants,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import { quat } from 'gl-matrix';
import { weave, woodGrain } from './pictures.js';
import { lathe, spline, superellipse, sweep, tessellate } from './surfaces.js';

const { sin, cos, PI } = Math;
const EXTENSIONS = [KHRMaterialsClearcoat, KHRMaterialsSheen, KHRMaterialsVariants, KHRMeshQuantization];

const document = new Document();
const buffer = document.createBuffer();
const [clearcoats, sheens, variants, quantization] = EXTENSIONS.map((each) => document.createExtension(each));
quantization.setRequired(true);

const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
const shorts = (numbers, scale = 1) =>
  accessor(
    'VEC3',
    Int16Array.from(numbers, (part) => Math.round(32767 * part * scale)),
  ).setNormalized(true);
const metres = (point) => point.map((part) => part / 1000);
const turn = (x, y, z) => quat.fromEuler([], x, y, z);
const texture = (image) => document.createTexture().setMimeType('image/png').setImage(image);

const material = (name, color, roughness, metalness = 0) =>
  document
    .createMaterial(name)
    .setBaseColorFactor([...color, 1])
    .setRoughnessFactor(roughness)
    .setMetallicFactor(metalness);
const lacquered = (base) =>
  base.setExtension(
    'KHR_materials_clearcoat',
    clearcoats.createClearcoat().setClearcoatFactor(1).setClearcoatRoughnessFactor(0.06),
  );

const FINISHES = ['Walnut', 'Porcelain', 'Graphite'].map((name) => variants.createVariant(name));
// A list has a material for each finish.
const CAP = [
  lacquered(material('Walnut', [0.27, 0.105, 0.04], 0.55).setBaseColorTexture(texture(woodGrain()))),
  lacquered(material('Porcelain', [0.85, 0.83, 0.78], 0.4)),
  material('Graphite', [0.09, 0.095, 0.11], 0.36, 1),
];
const METAL = [
  material('Brass', [0.9, 0.66, 0.32], 0.25, 1),
  material('Steel', [0.8, 0.8, 0.82], 0.18, 1),
  material('Gunmetal', [0.25, 0.25, 0.28], 0.22, 1),
];
const FRAME = [
  material('Brown frame', [0.03, 0.02, 0.015], 0.5),
  material('White frame', [0.72, 0.7, 0.66], 0.5),
  material('Black frame', [0.014, 0.014, 0.017], 0.5),
];
const FABRIC = material('Fabric', [0.05, 0.13, 0.1], 0.9)
  .setNormalTexture(texture(weave()))
  .setExtension(
    'KHR_materials_sheen',
    sheens.createSheen().setSheenColorFactor([0.16, 0.16, 0.16]).setSheenRoughnessFactor(0.5),
  );
const LINER = material('Liner', [0.012, 0.012, 0.012], 1);

function mesh(materials, ...grid) {
  const { positions, normals, uv, indices } = tessellate(...grid);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', shorts(positions, 1 / 1000))
    .setAttribute('NORMAL', shorts(normals))
    .setAttribute(
      'TEXCOORD_0',
      uv.length
        ? accessor(
            'VEC2',
            Float32Array.from(uv, (part) => Math.round(part * 1024) / 1024),
          )
        : null,
    )
    .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
    .setMaterial(materials[0] ?? materials);
  if (Array.isArray(materials)) {
    const list = variants.createMappingList();
    materials.forEach((each, i) =>
      list.addMapping(variants.createMapping().setMaterial(each).addVariant(FINISHES[i])),
    );
    primitive.setExtension('KHR_materials_variants', list);
  }
  return document.createMesh().addPrimitive(primitive);
}

function node(parent, name, { mesh = null, at = [0, 0, 0], rotation = turn(0, 0, 0) } = {}) {
  const made = document.createNode(name).setMesh(mesh).setTranslation(metres(at)).setRotation(rotation);
  parent.addChild(made);
  return made;
}

// An ear cup, which faces +x.
const OVAL = 1.16;
const ring =
  (radius, x, across, deep, squareness = 2) =>
  (v) => {
    const [a, b] = superellipse(2 * PI * v, squareness);
    return [radius - across * a, x + deep * b];
  };
const cap = mesh(
  CAP,
  lathe(spline([0, 23], [14, 23], [28, 21.5], [35, 19], [36, 16]), OVAL),
  64,
  10,
  ([, y, z]) => [0.5 + z / 86, 0.5 - y / 86],
);
const trim = mesh(METAL, lathe(ring(37, 17, 1.7, 1.7), OVAL), 64, 8);
const housing = mesh(
  FRAME,
  lathe(spline([37, 16.5], [41, 16], [43.5, 11], [44, 0], [43, -2], [20, -2]), OVAL),
  64,
  12,
);
const cushion = mesh(FABRIC, lathe(ring(33, -12.5, 12.5, 11.5, 2.7), OVAL), 56, 20, (_, u, v) => [
  112 * u,
  40 * v,
]);
const liner = mesh(LINER, lathe(spline([26, -8], [0, -9]), OVAL), 24, 2);
const yoke = mesh(
  METAL,
  sweep(
    (t) => [6, 57 * sin(PI * (1.06 * t - 0.03)), 48.5 * cos(PI * (1.06 * t - 0.03))],
    [1, 0, 0],
    [1.4, 4],
    4,
  ),
  12,
  48,
);
const peg = (radius, length) =>
  spline([0, length], [radius * 0.8, length], [radius, length], [radius, length - 1], [radius, 0]);
const pivot = mesh(METAL, lathe(peg(5, 9)), 20, 10);
const stem = mesh(METAL, lathe(peg(2.8, 26)), 16, 5);
const collar = mesh(
  METAL,
  sweep((t) => [0, 9 * t, 0], [0, 0, 1], [5.2, 16], 4),
  24,
  12,
);
const knurled = (v, u) => peg(7, 8)(v).map((part, i) => (i ? part : part * (1 + 0.03 * cos(40 * PI * u))));
const dial = mesh(METAL, lathe(knurled), 80, 10);

const scene = document.createScene();
const [SPAN, HEIGHT, TILT] = [72, 60, 10];
const cups = [1, -1].map((side) => {
  const name = side > 0 ? 'Left' : 'Right';
  const arm = node(
    node(scene, '', { at: [side * SPAN, HEIGHT, 0], rotation: turn(0, side > 0 ? 0 : 180, 0) }),
    '',
    { rotation: turn(0, 0, -TILT) },
  );
  node(arm, `${name} slider`, { mesh: stem, at: [0, 57, 0], rotation: turn(0, 0, 90) });
  node(arm, `${name} collar`, { mesh: collar, at: [0, 74, 0] });
  const swivel = node(arm, `${name} hinge`);
  const cup = node(swivel, `${name} cup`, { at: [-6, 0, 0] });
  for (const part of [cap, trim, housing, cushion, liner, yoke]) node(cup, '', { mesh: part });
  for (const end of [1, -1])
    node(cup, '', { mesh: pivot, at: [6, 0, 42 * end], rotation: turn(0, -90 * end, 0) });
  // Nodes without a mesh, for labels.
  if (side > 0) {
    node(cup, 'Dial', { mesh: dial, at: [7, -38, 27], rotation: turn(-40, 0, -90) });
    node(cup, 'Cap', { at: [24, 10, 0] });
  } else node(cup, 'Cushion', { at: [-25, -6, -33] });
  return swivel;
});

// The band leaves each collar in the direction of its slider.
const [endX, endY] = [SPAN + 80 * sin((TILT * PI) / 180), HEIGHT + 80 * cos((TILT * PI) / 180)];
const arch = (inset, from) => (t) => {
  const angle = -0.2 + (PI + 0.4) * (from + (1 - 2 * from) * t);
  return [(endX / cos(0.2) - inset) * cos(angle), endY + 74 * sin(0.2) + (74 - inset) * sin(angle), 0];
};
node(scene, 'Band', { mesh: mesh(FRAME, sweep(arch(0, 0), [0, 0, 1], [3.6, 14.5], 4), 20, 64) });
node(scene, 'Pad', {
  mesh: mesh(FABRIC, sweep(arch(7, 0.17), [0, 0, 1], [6, 15], 3), 20, 48, (_, u, v) => [
    34 * u,
    44 * (1 - cos(PI * v)),
  ]),
});
node(scene, 'Crown', { at: arch(-4.5, 0)(0.5) });

// Each is a single pose. The viewer's cross-fade moves between them.
for (const [name, angle] of [
  ['Open', 0],
  ['Folded', 90],
]) {
  const animation = document.createAnimation(name);
  cups.forEach((swivel, i) => {
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor('SCALAR', Float32Array.of(0)))
      .setOutput(accessor('VEC4', Float32Array.from(turn(0, i ? angle : -angle, 0))));
    const channel = document
      .createAnimationChannel()
      .setTargetNode(swivel)
      .setTargetPath('rotation')
      .setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  });
}

document.getRoot().setDefaultScene(scene);
await new NodeIO()
  .registerExtensions(EXTENSIONS)
  .write(join(import.meta.dirname, '../../demo/examples/headphones.glb'), document);
