/** Waits for a dynamic import. A failure says that the fault is not the model's. */
export const loadCode = <T>(importing: Promise<T>): Promise<T> =>
  importing.catch(({ message }: Error) => {
    throw new Error(`the code that reads it did not load (${message})`);
  });
