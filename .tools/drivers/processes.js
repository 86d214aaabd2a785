// What the drivers need from the operating system: child processes, ports and a virtual display.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

export const SCREEN = { width: 3200, height: 2400 };

const running = new Set();
process.on('exit', () => running.forEach(stop));
// Without a listener, these signals end Node with no `exit` event.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

/** Starts a program that ends, with its own children, when this process does. */
export function start(program, args, options) {
  const child = spawn(program, args, { stdio: 'ignore', detached: true, ...options });
  running.add(child);
  return child.on('exit', () => running.delete(child));
}

export function stop(child) {
  if (running.delete(child)) process.kill(-child.pid);
}

export async function freePort() {
  const server = createServer().listen(0, 'localhost');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Waits until `condition` holds. */
export async function poll(condition, what) {
  const deadline = Date.now() + 20_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await setTimeout(10);
  }
}

/** Starts a virtual display. Xvfb picks a free number itself, so runs side by side never collide. */
export async function startDisplay() {
  const args = ['-displayfd', '1', '-noreset', '-screen', '0', `${SCREEN.width}x${SCREEN.height}x24`];
  const server = start('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(server.stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, GDK_BACKEND: 'x11' };
  return { env, close: () => stop(server) };
}
