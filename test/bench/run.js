// Installs and builds what the benchmark needs, then runs it. See docs/performance.md, or pass --help.
import { install } from './driver/install.js';
import { options } from './driver/options.js';

install();
// These import packages that may only just have been installed.
const { build, pack } = await import('./driver/build.js');
await build();
if (options.pack) await pack(options.pack);
else await import('./driver/main.js');
