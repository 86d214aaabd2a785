import { h, type ComponentChild } from 'preact';
import type { Draw } from '../../export/trace/objects.js';
import { isEnabled } from '../../export/trace/state.js';
import { cornersOf, type Corner } from '../gpu/corners.js';
import { PixelHistory } from '../gpu/fragments.js';
import { pictureOf, replayAll } from '../gpu/pictures.js';
import { Probe } from '../gpu/probe.js';
import { Snapshot, type Target } from '../gpu/snapshot.js';
import type { Session } from '../session.js';
import { within } from '../tags.js';
import { showing } from '../ui/pager.js';
import { note, remember, select, toolbar } from '../ui/parts.js';
import { picture } from '../ui/picture.js';
import { renderFragment, renderHistory, type Findings } from './pixel-findings.js';
import { targetName } from './targets.js';
import type { View } from './view.js';

/** Only the last so many draws at a pixel are looked into. */
const MAX_HITS = 8;

/** The pixel at a place from 0 to 1. A pointer's whole coordinates are a pixel's top left corner, and y runs up. */
function pixelAt({ width, height }: Target, [across, up]: number[]): number[] {
  const within = (pixel: number, side: number): number => Math.max(0, Math.min(side - 1, pixel));
  return [within(Math.floor(across * width + 1e-6), width), within(Math.floor(up * height - 1e-6), height)];
}

function overlay({ width, height }: Target, [x, y]: number[], corners: Corner[]): ComponentChild {
  const points = corners.every(({ pixel }) => pixel)
    ? corners.map(({ pixel }) => `${pixel![0]},${height - pixel![1]}`)
    : [];
  const reach = Math.max(width, height) / 40 + 0.5;
  const [left, top] = [x + 0.5, height - y - 0.5];
  const arms = [-1, 1].map(
    (side) => `M${left + side * reach} ${top}h${side * reach}M${left} ${top + side * reach}v${side * reach}`,
  );
  const d = `${points.length ? `M${points.join('L')}z` : ''}${arms.join('')}M${x} ${top - 0.5}h1v1h-1z`;
  const isInside = ([across, up]: number[]): boolean =>
    across >= 0 && across <= width && up >= 0 && up <= height;
  const labels = corners.map(({ vertex, pixel }) => {
    const style = pixel && { left: `${(100 * pixel[0]) / width}%`, bottom: `${(100 * pixel[1]) / height}%` };
    return (
      pixel &&
      isInside(pixel) &&
      corners.length > 1 &&
      h('span', { class: 'corner', style, 'aria-hidden': true }, vertex)
    );
  });
  const strokes = [
    h('path', { d, stroke: '#000', 'stroke-width': 3.5 }),
    h('path', { d, stroke: '#fff', 'stroke-width': 1.5 }),
  ];
  return [h('svg', { viewBox: `0 0 ${width} ${height}`, 'aria-hidden': true }, strokes), labels];
}

/** How one pixel came to have its colour. */
export class PixelView implements View {
  #snapshot!: Snapshot;
  /** From 0 to 1, from the bottom left. */
  #place = [0.5, 0.5];
  /** Counted back from the canvas, or nothing for the last that shapes are drawn into. */
  #targetIndex: number | undefined;
  /** Whether the tree is to follow the next fragment that is found. */
  #selects = false;
  readonly #picture = remember((snapshot: Snapshot, target: Target) =>
    pictureOf(snapshot.replayer, target, () => replayAll(snapshot.replayer, target.commands)),
  );
  readonly #history = remember(({ replayer, spare }: Snapshot, target: Target, x: number, y: number) =>
    spare.use(() => {
      const history = new PixelHistory(replayer, target, [x, y]);
      const draws = history.hits.filter(({ origin }) => !origin?.isExtra).slice(-MAX_HITS);
      return { history, hits: draws.map((draw) => ({ draw, color: history.colorOf(draw) })) };
    }),
  );
  readonly #findings = remember((history: PixelHistory, draw: Draw): Findings => {
    const { replayer } = history;
    return replayer.spare.use(() => {
      const probe = Probe.of(replayer, this.session.internals, draw);
      const fragment = history.fragmentOf(draw, probe);
      const names = probe.varyings.map(
        ({ name, subscript }) => this.#snapshot.nameOf(draw, name) + subscript,
      );
      return {
        draw,
        fragment,
        varyings: probe.varyings,
        names,
        corners: cornersOf(replayer, probe, draw, fragment),
      };
    });
  });

  constructor(readonly session: Session) {}

  load(): void {
    this.#snapshot = new Snapshot(this.session.scene, this.session.spare);
  }

  choosePlace(x: number, y: number): void {
    this.#place = [x, y];
    this.#targetIndex = undefined;
    this.#selects = true;
    this.session.reload();
  }

  render(): ComponentChild {
    const { session } = this;
    const snapshot = this.#snapshot;
    const targets = snapshot.targets.toReversed();
    const isOwn = ({ element, commands }: Target): boolean =>
      element === session.scene && commands.some(({ origin }) => origin);
    const target = targets[this.#targetIndex ?? -1] ?? targets.find(isOwn) ?? targets[0];
    if (!target) return note('The scene draws nothing.');
    const size = [target.width, target.height];
    const [x, y] = pixelAt(target, this.#place);
    const { history, hits } = this.#history(snapshot, target, x, y);
    const shows = ({ draw, color }: (typeof hits)[0]): boolean =>
      draw.state.get('colorMask')!.args.includes(true) && (!isEnabled(draw.state, 'BLEND') || color[3] > 0);
    const isWithin = this.#selects ? () => true : within(session.selected);
    const own = hits.filter(({ draw }) => isWithin(draw.origin?.element));
    const hit = own.findLast(shows) ?? own.at(-1) ?? hits.findLast(shows) ?? hits.at(-1);
    if (this.#selects && !session.isBusy) {
      this.#selects = false;
      session.select(hit?.draw.origin?.element ?? session.scene);
    }
    const findings = hit && this.#findings(history, hit.draw);
    const image = this.#picture(snapshot, target);
    const at = 4 * ((target.height - 1 - y) * target.width + x);
    const label = `The picture in ${targetName(target)}`;
    return [
      toolbar(
        ['x', 'y'].map((name, axis) => {
          const onChange = (event: Event): void =>
            this.#move(target, [x, y].with(axis, (event.target as HTMLInputElement).valueAsNumber || 0));
          return h(
            'label',
            null,
            name,
            h('input', { type: 'number', min: 0, max: size[axis] - 1, onChange, ref: showing([x, y][axis]) }),
          );
        }),
        targets.length > 1 &&
          select(
            'In',
            targets.map(targetName),
            targets.indexOf(target),
            (index) => ((this.#targetIndex = index), session.redraw()),
          ),
        h('span', { class: 'note' }, 'Click the scene or the picture. y counts from the bottom.'),
      ),
      h(
        'div',
        { class: 'split' },
        h(
          'section',
          null,
          picture(
            image,
            label,
            this.#controls(target, x, y),
            overlay(target, [x, y], findings?.corners ?? []),
          ),
          renderHistory(session, hits, hit?.draw, [...image.data.subarray(at, at + 4)]),
        ),
        findings
          ? renderFragment(session, findings)
          : h(
              'section',
              null,
              note('No shape covers the centre of this pixel, so it keeps the clear colour.'),
            ),
      ),
    ];
  }

  #move({ width, height }: Target, [x, y]: number[]): void {
    this.#place = [(x + 0.5) / width, (y + 0.5) / height];
    this.#selects = true;
    this.session.redraw();
  }

  #controls(target: Target, x: number, y: number): object {
    const onClick = (event: MouseEvent): void => {
      const { left, bottom, width, height } = (event.currentTarget as Element).getBoundingClientRect();
      const place = [(event.clientX - left) / width, (bottom - event.clientY) / height];
      this.#move(target, pixelAt(target, place));
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      const [across, up] =
        { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
      if (across === undefined) return;
      const stride = event.shiftKey ? 10 : 1;
      event.preventDefault();
      this.#move(target, [x + across * stride, y + up! * stride]);
    };
    return {
      onClick,
      onKeyDown,
      tabIndex: 0,
      role: 'application',
      'aria-label': `Pixel ${x}, ${y}. The arrow keys move it.`,
    };
  }
}
