// The button under the result that opens the inspector.
import { create } from '../dom.js';
import { bench } from './workspace.js';

export function connectInspector(): void {
  const button = create('button', { id: 'inspect', ariaExpanded: 'false' }, 'WebGL inspector');
  const update = (): void => bench.inspect(button.ariaExpanded === 'true');
  button.addEventListener('click', () => {
    button.ariaExpanded = String(button.ariaExpanded !== 'true');
    update();
  });
  // An edit may have started a new page, or replaced the scene.
  bench.addEventListener('drawn', () => button.ariaExpanded === 'true' && update());
  bench.querySelector('.result')!.after(button);
}
