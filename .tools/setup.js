// Installs what a fresh machine lacks. It runs before node_modules exists, so it imports only Node.
//   node .tools/setup.js [chromium] [firefox] [webkit]
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { downloadRecord, findBrowser, findOnPath, needsVirtualDisplay } from './browsers.js';

const DISPLAY_PACKAGES = ['xvfb', 'libgl1', 'libegl1', 'libgles2', 'libgl1-mesa-dri'];
// WebKit plays and records video through GStreamer.
const VIDEO_PACKAGES = ['gl', 'libav', 'plugins-good', 'plugins-bad'].map((name) => `gstreamer1.0-${name}`);
const DEBIAN_PACKAGES = {
  chromium: ['chromium'],
  firefox: ['firefox-esr', 'pulseaudio', ...DISPLAY_PACKAGES],
  webkit: ['webkit2gtk-driver', 'xsettingsd', ...DISPLAY_PACKAGES, ...VIDEO_PACKAGES],
};

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Runs a command in view, and throws if it fails. */
export function run(command, args, options) {
  execFileSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32', ...options });
}

/** Installs a folder's packages, unless each direct dependency is there at its locked version. */
export function installPackages(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  const { dependencies, devDependencies } = packages[''];
  const isCurrent = (name) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`].version;
  };
  if (Object.keys({ ...dependencies, ...devDependencies }).every(isCurrent)) return;
  run('npm', ['install', '--no-save', '--ignore-scripts', '--include=dev'], { cwd: folder });
}

function installFromDebian(name) {
  const asRoot = (...command) => {
    const [program, ...args] = process.getuid() === 0 ? command : ['sudo', ...command];
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    return spawnSync(program, args, { stdio: 'inherit', env }).status === 0;
  };
  asRoot('apt-get', 'update', '-qq');
  return asRoot('apt-get', 'install', '-qq', '--yes', ...DEBIAN_PACKAGES[name]);
}

function download(name) {
  const record = downloadRecord(name);
  mkdirSync(dirname(record), { recursive: true });
  const build = name === 'chromium' ? 'chrome@stable' : 'firefox@stable';
  const args = ['browsers', 'install', build, '--path', dirname(record), '--format', '{{path}}'];
  const path = execFileSync('npx', args, { encoding: 'utf8', shell: process.platform === 'win32' });
  writeFileSync(record, path.trim());
}

function isInstalled(name) {
  const programs = [
    ...(needsVirtualDisplay(name) ? ['Xvfb'] : []),
    ...(name === 'firefox' && needsVirtualDisplay(name) ? ['pulseaudio'] : []),
    ...(name === 'webkit' ? ['WebKitWebDriver', 'xsettingsd'] : []),
  ];
  return findBrowser(name) && programs.every(findOnPath);
}

export function installBrowser(name) {
  if (name === 'phone') return installBrowser('chromium');
  if (isInstalled(name)) return;
  console.log(`Installing ${name} for the tests.`);
  if (findOnPath('apt-get') && installFromDebian(name)) return;
  if (name !== 'webkit') return download(name);
  throw new Error(`WebKit's tests need Linux with these packages: ${DEBIAN_PACKAGES.webkit.join(' ')}`);
}

if (process.argv[1] === import.meta.filename) {
  installPackages(dirname(import.meta.dirname));
  process.argv.slice(2).forEach(installBrowser);
}
