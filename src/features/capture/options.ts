/** Reads the options of a method. One that is missing or empty gives nothing, and a bad one throws by its name. */
export const optionReader =
  <Options>(method: string, options: Options) =>
  <T>(name: keyof Options & string, parse: (value: unknown) => T): T | undefined => {
    try {
      return (options[name] ?? '') === '' ? undefined : parse(options[name]);
    } catch (cause) {
      throw new RangeError(`${method}'s ${name}: ${(cause as Error).message}`, { cause });
    }
  };
