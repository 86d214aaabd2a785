/** A draft's files, by name. */
export type Files = ReadonlyMap<string, Blob>;

/**
 * The name that a path or URL has among a draft's files. Folders are dropped, and so are the characters
 * that an attribute or a URL would read in another way. It is also run from its own text, in other pages.
 */
export function fileName(path: string): string {
  const name = path.split(/[/\\]|%5C/i).pop()!;
  const decoded = name.replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`a=${bytes}`).get('a')!);
  return decoded.normalize().replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-');
}

/** Case is ignored, since models made on Windows often name their pictures in another. */
export function findFile(files: Files, url: string): string | undefined {
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(url)) return undefined;
  const wanted = fileName(url.split(/[?#]/)[0]).toLowerCase();
  return [...files.keys()].find((name) => name.toLowerCase() === wanted);
}

export const PICTURE = /\.(png|jpe?g|webp|avif|gif|svg|bmp)$/i;
export const VIDEO = /\.(mp4|webm|mov|m4v|ogv)$/i;
export const MODEL = /\.(glb|gltf|obj)$/i;
export const TABLE = /\.(csv|tsv)$/i;
export const SHADER = /\.(glsl|frag|vert|fs|vs|fsh|vsh)$/i;
const OTHER = /\.(json|txt|bin|mtl|hdr|mp3|ogg|wav|m4a|woff2?|ttf|otf|css|m?js)$/i;

export function looksLikeFile(url: string): boolean {
  const [path] = url.split(/[?#]/);
  return [PICTURE, VIDEO, MODEL, TABLE, SHADER, OTHER].some((kind) => path.search(kind) > 0);
}
