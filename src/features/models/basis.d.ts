/** Made by the build, from Basis Universal's transcoder as the `three` package ships it. */
declare module 'virtual:basis-transcoder' {
  export interface Ktx2File {
    isValid(): boolean;
    isETC1S(): boolean;
    isHDR(): boolean;
    getHasAlpha(): boolean;
    startTranscoding(): boolean;
    getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number;
    transcodeImage(
      target: Uint8Array,
      level: number,
      layer: number,
      face: number,
      format: number,
      alphaOnly: number,
      firstChannel: number,
      secondChannel: number,
    ): boolean;
    close(): void;
    delete(): void;
  }

  export interface Basis {
    initializeBasis(): void;
    KTX2File: new (bytes: Uint8Array) => Ktx2File;
  }

  export default function createTranscoder(): Promise<Basis>;
}
