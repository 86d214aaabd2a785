import { join } from 'node:path';

export const BENCH = join(import.meta.dirname, '..');
export const ROOT = join(BENCH, '../..');
export const CACHE = join(BENCH, '.cache');
/** Bundled libraries and generated fixtures. */
export const BUILT = join(CACHE, 'built');
export const AFRAME_VERSION = '1.8.0';
export const AFRAME = join(CACHE, `aframe-${AFRAME_VERSION}/dist/aframe-master.min.js`);
export const CERTIFICATE = join(BUILT, 'localhost.pem');
