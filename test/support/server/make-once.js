import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/**
 * Has `make` fill a folder, and returns its path. Of all the processes of one `npm test`, the first makes it and
 * the rest wait. A file that is run by itself makes it inside `ownFolder`.
 */
export async function makeOnce(ownFolder, name, make) {
  const folder = join(process.env.TEST_FOLDER ?? ownFolder, name);
  const outcome = `${folder}.outcome`;
  const isFirst = await mkdir(folder).then(
    () => true,
    () => false,
  );
  if (isFirst) {
    const error = await make(folder).then(
      () => '',
      (error) => error.message,
    );
    await writeFile(`${outcome}.part`, error);
    await rename(`${outcome}.part`, outcome);
  }
  while (!existsSync(outcome)) await setTimeout(100);
  const error = await readFile(outcome, 'utf8');
  if (error) throw new Error(error);
  return folder;
}
