/* global OGL */
import { SIDE, TRIANGLE } from './data.js';

const vertex = `attribute vec2 position;
  uniform mat4 modelMatrix;
  void main() { gl_Position = modelMatrix * vec4(position, 0.0, 1.0); }`;
const fragment = `precision highp float;
  uniform vec3 color;
  void main() { gl_FragColor = vec4(color, 1.0); }`;

/** One program and one geometry for all meshes, with no camera, sorting or culling. */
export function oglTriangles(shapes) {
  const renderer = new OGL.Renderer({ width: SIDE, height: SIDE, antialias: globalThis.ANTIALIAS });
  const { gl } = renderer;
  document.body.append(gl.canvas);
  const scene = new OGL.Transform();
  scene.matrixAutoUpdate = false;
  const geometry = new OGL.Geometry(gl, { position: { size: 2, data: new Float32Array(TRIANGLE) } });
  const uniforms = { color: { value: null }, modelMatrix: { value: null } };
  const program = new OGL.Program(gl, { vertex, fragment, uniforms, depthTest: false, cullFace: false });
  function setUniforms({ mesh }) {
    uniforms.color.value = mesh.color;
    uniforms.modelMatrix.value = mesh.worldMatrix;
  }
  const meshes = shapes.map(({ x, y, size, rgb }) => {
    const mesh = new OGL.Mesh(gl, { geometry, program }).onBeforeRender(setUniforms);
    mesh.color = [...rgb];
    mesh.position.set(x, y, 0);
    mesh.scale.set(size);
    // setParent would search the children first, which is quadratic over a whole scene.
    mesh.parent = scene;
    scene.children.push(mesh);
    return mesh;
  });
  return { meshes, render: () => renderer.render({ scene, sort: false, frustumCull: false }) };
}
