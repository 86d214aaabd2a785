import {
  Accessor,
  Logger,
  PlatformIO,
  type Document,
  type GLTF,
  type JSONDocument,
} from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { resolvePath, type Files } from './files.js';
import { checkBytes, checkParts } from './limits.js';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

let draco: Promise<unknown> | undefined;

async function loadDecoders(used: string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (used.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const { default: createDecoder } = await import(/* rare */ './draco-decoder.js');
    decoders['draco3d.decoder'] = await (draco ??= createDecoder());
  }
  if (used.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await import(/* rare */ './meshopt-decoder.js');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** Reads a main file that has arrived already, and fetches those that it names. */
class Reader extends PlatformIO {
  readonly #url: string;
  readonly #bytes: Uint8Array<ArrayBuffer>;
  readonly #files: Files;

  constructor(url: string, bytes: Uint8Array<ArrayBuffer>, files: Files) {
    super();
    this.#url = url;
    this.#bytes = bytes;
    this.#files = files;
  }

  protected readURI(url: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(url: string, type: 'text'): Promise<string>;
  protected async readURI(url: string): Promise<Uint8Array | string> {
    if (url === this.#url) return this.#bytes;
    // A missing picture is forgiven, and a missing buffer is not.
    return this.#files.fetch(url).catch((error: Error) => {
      this.#files.forgive(error);
      throw error;
    });
  }

  protected resolve(base: string, path: string): string {
    try {
      return resolvePath(path.replaceAll('#', '%23'), base);
    } catch (error) {
      this.#files.forgive(error as Error);
      throw error;
    }
  }

  protected dirname(url: string): string {
    return url;
  }
}

function checkSupport({ asset, extensionsRequired = [] }: GLTF.IGLTF): void {
  if (!asset?.version) throw new Error('it is JSON, but not glTF');
  // A later minor version stays readable, unless the file says that it is not.
  if (parseInt(asset.version) !== 2) throw new Error(`it is glTF ${asset.version}; convert it to 2.0`);
  if (+asset.minVersion! > 2) throw new Error(`it needs glTF ${asset.minVersion}; convert it to 2.0`);
  const lacking = extensionsRequired.filter(
    (name) => !EXTENSIONS.some((known) => known.EXTENSION_NAME === name),
  );
  if (lacking.length)
    throw new Error(`it requires an extension that is not supported: ${lacking.join(', ')}`);
}

/** Looks at the sizes that the file claims, before any memory is taken for them. */
function checkSizes({ json, resources }: JSONDocument): void {
  const { accessors = [], bufferViews = [], buffers = [], nodes = [] } = json;
  const sizeOf = ({ type, componentType }: GLTF.IAccessor): number =>
    Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + (size > 0 ? size : 0), 0);
  const packed = bufferViews.map(({ extensions }) => {
    const view = extensions?.[EXTMeshoptCompression.EXTENSION_NAME] as Record<string, number> | undefined;
    return view ? view.count * view.byteStride : 0;
  });
  checkParts(nodes.length);
  checkBytes(
    sum(accessors.map((accessor) => accessor.count * sizeOf(accessor))),
    'its vertices and keyframes',
  );
  checkBytes(sum(packed), 'its vertices and keyframes');
  for (const { uri, byteLength } of buffers) {
    const found = uri && resources[uri]?.length;
    // Those that were data: URLs have made-up names by now.
    const name = uri?.startsWith('__') ? 'an embedded buffer' : uri;
    if (uri && !(+found! >= byteLength)) throw new Error(`${name} has ${found} of its ${byteLength} bytes`);
  }
  bufferViews.forEach(({ buffer, byteOffset = 0, byteLength }, index) => {
    if (!(byteOffset + byteLength <= buffers[buffer]?.byteLength))
      throw new Error(`buffer view ${index} lies outside its buffer`);
  });
  accessors.forEach((accessor, index) => {
    const { bufferView, byteOffset = 0, count } = accessor;
    if (bufferView === undefined) return;
    const { byteStride = sizeOf(accessor), byteLength = 0 } = bufferViews[bufferView] ?? {};
    if (!(byteOffset + byteStride * (count - 1) + sizeOf(accessor) <= byteLength))
      throw new Error(`accessor ${index} lies outside its buffer view`);
  });
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes.length < 20) throw new Error('it is cut short');
  const header = new DataView(bytes.buffer);
  const [version, length] = [4, 8].map((at) => header.getUint32(at, true));
  if (version !== 2) throw new Error(`it is glTF ${version}.0; convert it to 2.0`);
  if (bytes.length < length) throw new Error(`it is cut short, at ${bytes.length} of ${length} bytes`);
}

export async function readDocument(
  url: string,
  bytes: Uint8Array<ArrayBuffer>,
  binary: boolean,
  files: Files,
): Promise<Document> {
  if (binary) checkHeader(bytes);
  const reader = new Reader(url, bytes, files)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setStrictResources(false)
    .registerExtensions(EXTENSIONS);
  const source = await reader.readAsJSON(url).catch((error: Error) => {
    // The reader trips over the lists of glTF 1.0 before it looks at the version.
    if (!binary) checkSupport(JSON.parse(new TextDecoder().decode(bytes)) as GLTF.IGLTF);
    throw error;
  });
  const { json } = source;
  checkSupport(json);
  // The only version that the reader accepts.
  json.asset.version = '2.0';
  checkSizes(source);
  return reader.registerDependencies(await loadDecoders(json.extensionsUsed ?? [])).readJSON(source);
}
