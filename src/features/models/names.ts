/** The same for names that differ only in case, spaces or the way that their accents are encoded. */
const simplify = (name: string): string => name.normalize().replace(/\s+/g, ' ').trim().toLowerCase();

/** Finds a name among those that a model has, exactly or else loosely. Gives -1 if it is missing. */
export function indexOfName(names: readonly string[], wanted: string): number {
  const exact = names.indexOf(wanted);
  return exact < 0 ? names.map(simplify).indexOf(simplify(wanted)) : exact;
}

/** `kind` is such as `variant`. */
export function missingName(kind: string, wanted: string, names: readonly string[]): Error {
  const listed = names.slice(0, 30).join(', ') + (names.length > 30 ? ', …' : '');
  return new Error(`the model has no ${kind} "${wanted}"; it has ${listed || 'none'}`);
}
