/** For a model's files together, and again for its vertices and animation once unpacked. */
export const MAX_BYTES = 512 * 2 ** 20;
/** For the nodes of its tree and the meshes that they place, together. */
export const MAX_PARTS = 200_000;

export function checkBytes(bytes: number, what: string): void {
  if (bytes > MAX_BYTES) throw new Error(`${what} exceed the limit of ${MAX_BYTES / 2 ** 20} MB for a model`);
}

export function checkParts(count: number): void {
  if (count > MAX_PARTS) throw new Error(`it exceeds the limit of ${MAX_PARTS} nodes and meshes for a model`);
}
