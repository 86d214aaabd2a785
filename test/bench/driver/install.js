import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installBrowser, installPackages, run } from '../../../.tools/setup.js';
import { AFRAME, AFRAME_VERSION, BENCH, CACHE, ROOT } from './paths.js';

/** Installing A-Frame clones its dependencies from GitHub. Its tarball holds a built script already. */
function unpackAframe() {
  const name = `aframe-${AFRAME_VERSION}`;
  const inCache = { cwd: CACHE };
  mkdirSync(join(CACHE, name), { recursive: true });
  run('npm', ['pack', '--silent', `aframe@${AFRAME_VERSION}`], inCache);
  const script = 'package/dist/aframe-master.min.js';
  run('tar', ['xzf', `${name}.tgz`, '-C', name, '--strip-components=1', script], inCache);
  rmSync(join(CACHE, `${name}.tgz`));
}

export function install() {
  installPackages(ROOT);
  installPackages(BENCH);
  installBrowser('chromium');
  if (!existsSync(AFRAME)) unpackAframe();
}
