import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';

/** A GLB of one red triangle, which takes the loader and the Draco decoder to open. */
export async function compressedTriangle() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2)))
    .setMaterial(
      document.createMaterial().setBaseColorFactor([1, 0, 0, 1]).setExtension('KHR_materials_unlit', unlit),
    );
  document
    .createScene()
    .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return new NodeIO()
    .registerExtensions([KHRDracoMeshCompression, KHRMaterialsUnlit])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document);
}
