/** Made by the build, from the `draco3dgltf` package. */
declare module 'virtual:draco-decoder' {
  export default function createDecoder(): Promise<unknown>;
}
