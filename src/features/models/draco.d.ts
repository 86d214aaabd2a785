/** Made by the build, from the `draco3dgltf` package. */
declare module 'virtual:draco-decoder' {
  interface Mesh {
    num_faces(): number;
    num_points(): number;
  }

  interface Attribute {
    /** 0 for one that the mesh lacks. */
    ptr: number;
    num_components(): number;
  }

  interface Decoder {
    DecodeArrayToMesh(bytes: Uint8Array, length: number, mesh: Mesh): { ok(): boolean };
    GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
    GetAttributeDataArrayForAllPoints(
      mesh: Mesh,
      attribute: Attribute,
      dataType: number,
      byteLength: number,
      address: number,
    ): boolean;
    GetTrianglesUInt16Array(mesh: Mesh, byteLength: number, address: number): boolean;
    GetTrianglesUInt32Array(mesh: Mesh, byteLength: number, address: number): boolean;
  }

  export interface Draco {
    Decoder: new () => Decoder;
    Mesh: new () => Mesh;
    HEAPU8: Uint8Array;
    [dataType: `DT_${string}`]: number;
    destroy(object: object): void;
    _malloc(byteLength: number): number;
    _free(address: number): void;
  }

  export default function createDecoder(): Promise<Draco>;
}
