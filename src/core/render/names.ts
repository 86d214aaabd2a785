/**
 * The forms under which a name is looked up among the built-in names: in lower case without underscores,
 * then the same without a leading a, v or u.
 */
export function nameKeys(name: string): string[] {
  const key = name.toLowerCase().replaceAll('_', '');
  return /^[avu]./.test(key) ? [key, key.slice(1)] : [key];
}
