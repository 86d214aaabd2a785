const cleanups = [];

/** Runs `cleanup` when the current test ends. The last one added runs first. */
export function afterTest(cleanup) {
  cleanups.push(cleanup);
}

export async function runCleanups() {
  while (cleanups.length > 0) await cleanups.pop()();
}
