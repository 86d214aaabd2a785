import { TextureSource } from '../../core/scene/texture-source.js';
import type { Task } from '../../core/dom/task.js';

const KEYS = 256;
const HELD = 0;
const PRESSED = 1;
const TOGGLED = 2;

/** A texel for each key code, in three lines: held, pressed in this frame, and toggled by each press. */
export function followKeyboard(task: Task<TextureSource>): void {
  const { scene, ownerDocument } = task.element;
  const { graph, loop } = scene!;
  const texels = new Uint32Array(KEYS * 3);
  const picture = new TextureSource().set([new Uint8Array(texels.buffer)], KEYS, 3);
  const set = (line: number, key: number, on: boolean): void => {
    if (!!texels[line * KEYS + key] === on) return;
    texels[line * KEYS + key] = on ? 0xffffffff : 0;
    picture.version++;
    graph.invalidate();
  };
  const clear = (line: number): void => {
    for (let key = 0; key < KEYS; key++) set(line, key, false);
  };
  task.listen(ownerDocument, 'keydown keyup', (event) => {
    const { keyCode, type } = event as KeyboardEvent;
    const down = type === 'keydown';
    // Typing into a form is not meant for the shader.
    if (keyCode >= KEYS || (down && (event.composedPath()[0] as Element).matches?.(':read-write'))) return;
    if (down && !texels[HELD * KEYS + keyCode]) {
      set(PRESSED, keyCode, true);
      set(TOGGLED, keyCode, !texels[TOGGLED * KEYS + keyCode]);
    }
    set(HELD, keyCode, down);
  });
  task.listen(ownerDocument.defaultView!, 'blur', () => clear(HELD));
  task.listen(loop, 'drawn', () => clear(PRESSED));
  task.publish(picture);
}
