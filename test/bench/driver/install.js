import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { AFRAME, AFRAME_VERSION, BENCH, CACHE, ROOT } from './paths.js';

const run = (command, cwd) => execSync(command, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
const manifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function isInstalled([name, version]) {
  const folder = join(BENCH, 'node_modules', name);
  return existsSync(folder) && manifest(folder).version === version;
}

export function install() {
  if (!existsSync(join(ROOT, 'node_modules/lit'))) run('npm ci', ROOT);
  if (!Object.entries(manifest(BENCH).dependencies).every(isInstalled)) {
    console.log('Installing the peers');
    run('npm ci --ignore-scripts', BENCH);
  }
  if (!existsSync(AFRAME)) {
    // Installing A-Frame clones its dependencies from GitHub. Its tarball holds a built script already.
    const name = `aframe-${AFRAME_VERSION}`;
    mkdirSync(join(CACHE, name), { recursive: true });
    run(`npm pack --silent aframe@${AFRAME_VERSION}`, CACHE);
    run(`tar xzf ${name}.tgz -C ${name} --strip-components=1 package/dist/aframe-master.min.js`, CACHE);
    rmSync(join(CACHE, `${name}.tgz`));
  }
}
