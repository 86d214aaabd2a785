import { h, type ComponentChild } from 'preact';
import type { DrawCall } from '../../../core/render/draw-call.js';
import { isDraw } from '../../export/trace/intercept.js';
import { elementsOf, LiveCalls, type LiveCall } from '../gpu/live-calls.js';
import type { Session } from '../session.js';
import { within } from '../tags.js';
import { highlight } from '../ui/highlight.js';
import { Pager } from '../ui/pager.js';
import { checkbox, count, note, plural, remember, select, table, tagLink, toolbar } from '../ui/parts.js';
import type { View } from './view.js';

function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The tags of each draw call of a frame. */
function tagsOf(calls: LiveCall[]): Map<DrawCall | undefined, Element[]> {
  const drawCalls = new Set(calls.flatMap(({ drawCall }) => drawCall ?? []));
  return new Map([...drawCalls].map((drawCall) => [drawCall, elementsOf(drawCall)]));
}

/** The calls that the scene really makes, with what they cost. */
export class FrameView implements View {
  readonly followsMotion = true;
  readonly #pager = new Pager('calls', 200);
  readonly #tagsOf = remember(tagsOf);
  #live: LiveCalls | undefined;
  #frames: LiveCall[][] = [];
  #bytes = { buffers: 0, textures: 0 };
  #showsFirst = false;
  #showsOnlyChosen = false;

  constructor(readonly session: Session) {}

  load(): void {
    const { latest, first, memory } = (this.#live ??= new LiveCalls(this.session.scene));
    this.#frames = [latest, first];
    const textures = memory.bytesIn('textures') + memory.bytesIn('renderbuffers');
    this.#bytes = { buffers: memory.bytesIn('buffers'), textures };
  }

  unload(): void {
    this.#live = void this.#live?.stop();
    this.#frames = [];
  }

  render(): ComponentChild {
    const { session } = this;
    const { selected, scene, redraw } = session;
    const calls = this.#frames[+this.#showsFirst];
    const tags = this.#tagsOf(calls);
    const isWithin = within(selected);
    const chosenDraws = new Set(
      [...tags].flatMap(([drawCall, elements]) => (elements.some(isWithin) ? [drawCall] : [])),
    );
    const isChosen = ({ drawCall, element }: LiveCall): boolean =>
      selected !== scene && (drawCall ? chosenDraws.has(drawCall) : isWithin(element));
    const filters = this.#showsOnlyChosen && selected !== scene;
    const listed = [...calls.keys()].filter((index) => !filters || isChosen(calls[index]));
    const page = this.#pager.indices(listed.length).map((at) => listed[at]);
    const rows = page.map((index, row) => {
      const { element, drawCall } = calls[index];
      const before = calls[page[row - 1]];
      const others = (tags.get(drawCall)?.length ?? 1) - 1;
      const isNew = element && (element !== before?.element || drawCall !== before.drawCall);
      const author = isNew && [tagLink(session, element), others > 0 && ` and ${count(others)} more`];
      return [count(index + 1), author, highlight(this.#live!.text(calls[index]))];
    });
    return [
      h('section', null, this.#renderTotals(calls)),
      toolbar(
        select(
          'Frame',
          ['The latest', 'The first, with its setup'],
          +this.#showsFirst,
          (at) => ((this.#showsFirst = !!at), redraw()),
        ),
        selected !== scene &&
          checkbox(
            'Only this tag',
            this.#showsOnlyChosen,
            (checked) => ((this.#showsOnlyChosen = checked), redraw()),
          ),
        h('span', { class: 'end' }, this.#pager.render(listed.length, redraw)),
      ),
      rows.length
        ? table('Calls', ['No.', 'For', 'Call'], rows, (row) => !filters && isChosen(calls[page[row]]))
        : note('There are no calls to show.'),
    ];
  }

  #renderTotals(calls: LiveCall[]): ComponentChild {
    const { output, graph } = this.session.scene;
    const uploads = calls.filter(({ bytes }) => bytes);
    const { antialias, depth } = output.renderer?.gpu.gl.getContextAttributes() ?? {};
    const perSample = depth ? 8 : 4;
    const canvas = output.width * output.height * (antialias ? 4 + 4 * perSample : perSample);
    const shapes = graph.lists.passes.reduce((sum, { rows }) => sum + rows.length, 0);
    const totals = [
      ['Calls', count(calls.length)],
      [`Draw calls, for ${plural(shapes, 'shape')}`, count(calls.filter(isDraw).length)],
      [plural(uploads.length, 'upload'), size(uploads.reduce((sum, { bytes }) => sum + bytes, 0))],
      ['In buffers', size(this.#bytes.buffers)],
      ['In textures', size(this.#bytes.textures)],
      ['In the canvas', size(canvas)],
    ];
    return h(
      'dl',
      null,
      totals.map(([name, value]) => h('div', null, h('dt', null, name), h('dd', null, value))),
    );
  }
}
