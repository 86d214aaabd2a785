import '../samplers/index.js';
import { define } from '../../core/dom/define.js';
import { plotting } from '../shapes/plot.js';
import { watchTable } from './follow-table.js';
import { GlData } from './gl-data.js';
import { Plotter } from './plot.js';

define('gl-data', GlData);

plotting.provide((task, element) => {
  const plotter = new Plotter(element);
  task.onStop(() => plotter.clear());
  watchTable(task, element.data!, (table) => () => plotter.plot(table));
});

export { GlData };

declare global {
  interface HTMLElementTagNameMap {
    'gl-data': GlData;
  }
}
