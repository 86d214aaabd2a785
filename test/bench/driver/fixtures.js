import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { SphereGeometry } from 'three';
import { galaxy, TABLE_URL } from '../kit/charts.js';
import { SPRITE_URLS } from '../kit/data.js';
import { BENCH, BUILT, ROOT } from './paths.js';

const ARMS = ['Perseus', 'Norma', 'Sagittarius'];

/** Smooth bands of colour, so that the filtering a library chooses hardly shows. */
function picture(size, seed, alpha) {
  const png = new PNG({ width: size, height: size });
  for (let i = 0; i < size * size; i++) {
    const u = ((i % size) + 0.5) / size;
    const v = (Math.floor(i / size) + 0.5) / size;
    const channel = (shift) => 150 + 100 * Math.sin(seed * 0.8 + shift + u * 1.5 + v * 0.7);
    png.data.set([channel(0), channel(2), channel(4), 255 * alpha(u, v)], i * 4);
  }
  return PNG.sync.write(png);
}

const softDisc = (u, v) => Math.max(0, Math.min(1, 2 - 4 * Math.hypot(u - 0.5, v - 0.5)));

/** 25 meshes of 4,000 triangles, with five materials that each have a 512×512 texture. */
function model() {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const accessor = (type, { array }) => document.createAccessor('', buffer).setType(type).setArray(array);
  const materials = Array.from({ length: 5 }, (_, i) => {
    const image = picture(512, i, () => 1);
    return document
      .createMaterial()
      .setMetallicFactor(0)
      .setRoughnessFactor(0.8)
      .setBaseColorTexture(document.createTexture().setMimeType('image/png').setImage(image));
  });
  for (let i = 0; i < 25; i++) {
    const { attributes, index } = new SphereGeometry(0.15 + i / 500, 64, 32);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', attributes.position))
      .setAttribute('NORMAL', accessor('VEC3', attributes.normal))
      .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv))
      .setIndices(accessor('SCALAR', index))
      .setMaterial(materials[i % 5]);
    const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
    scene.addChild(node.setTranslation([((i % 5) - 2) * 0.45, (Math.floor(i / 5) - 2) * 0.45, 0]));
  }
  return new NodeIO().writeBinary(document);
}

/** A million rows of three numbers and a word. */
function table() {
  const { x, y, heat } = galaxy(1_000_000);
  const row = (_, i) => `${x[i].toFixed(5)},${y[i].toFixed(5)},${heat[i].toFixed(3)},${ARMS[i % 3]}\n`;
  return `x,y,heat,arm\n${Array.from(x, row).join('')}`;
}

export async function writeFixtures() {
  await Promise.all(SPRITE_URLS.map((url, i) => writeFile(join(BENCH, url), picture(32, i, softDisc))));
  await writeFile(join(BUILT, 'model.glb'), await model());
  await copyFile(join(ROOT, 'demo/examples/headphones.glb'), join(BUILT, 'headphones.glb'));
  await writeFile(join(BENCH, TABLE_URL), table());
}
