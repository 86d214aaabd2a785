// Firefox starts an AudioContext only if it has an output device, which a machine with no desktop lacks.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { poll, start, stop } from './processes.js';

/** Starts a sound server of the browser's own, whose one device plays in real time and in silence. */
export async function startSpeaker() {
  const folder = mkdtempSync(join(tmpdir(), 'gl-elements-'));
  const socket = join(folder, 'socket');
  // Without `norewinds`, each new stream waits up to two seconds for its turn.
  const modules = ['null-sink norewinds=1', `native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const args = ['-n', '--exit-idle-time=-1', ...modules.map((each) => `--load=module-${each}`)];
  const server = start('pulseaudio', args, {
    env: { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder },
  });
  await poll(() => existsSync(socket), 'PulseAudio');
  return {
    env: { PULSE_SERVER: `unix:${socket}` },
    close() {
      stop(server);
      rmSync(folder, { recursive: true, maxRetries: 3 });
    },
  };
}
