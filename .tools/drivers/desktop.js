// WebDriver cannot emulate media or a pixel ratio. WebKitGTK takes them from the desktop's settings, so each
// browser gets a desktop of its own.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { start, startDisplay, stop } from './processes.js';

export async function startDesktop() {
  const display = await startDisplay();
  const folder = mkdtempSync(join(tmpdir(), 'gl-elements-'));
  const file = join(folder, 'xsettingsd.conf');
  const settings = { dark: false, reducedMotion: false, pixelRatio: 1 };
  const write = () =>
    writeFileSync(
      file,
      `Net/ThemeName "${settings.dark ? 'Adwaita-dark' : 'Adwaita'}"
Gtk/EnableAnimations ${settings.reducedMotion ? 0 : 1}
Gdk/WindowScalingFactor ${settings.pixelRatio}
`,
    );

  write();
  const daemon = start('xsettingsd', ['-c', file], { env: display.env, stdio: ['ignore', 'ignore', 'pipe'] });
  // The signal to reload would end it before it is ready.
  for await (const line of createInterface(daemon.stderr)) if (line.includes('Took ownership')) break;
  daemon.stderr.resume();

  return {
    // There is no accessibility bus to wait for.
    env: { ...display.env, NO_AT_BRIDGE: '1' },
    /** Takes `dark`, `reducedMotion` or a whole `pixelRatio`. Pages follow a moment later. */
    set(changes) {
      Object.assign(settings, changes);
      write();
      daemon.kill('SIGHUP');
    },
    close() {
      stop(daemon);
      display.close();
      rmSync(folder, { recursive: true });
    },
  };
}
