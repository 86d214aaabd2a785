import { h, type ComponentChild } from 'preact';
import { isDrawCommand, type Command, type Draw } from '../../export/trace/objects.js';
import { dim, drawWireframe, pictureOf } from '../gpu/pictures.js';
import { Probe, SHOW } from '../gpu/probe.js';
import { Snapshot, type Target } from '../gpu/snapshot.js';
import type { Session } from '../session.js';
import { within } from '../tags.js';
import { highlight } from '../ui/highlight.js';
import { button, checkbox, note, remember, select, tagLink, toolbar } from '../ui/parts.js';
import { picture } from '../ui/picture.js';
import { commandText, targetName } from './targets.js';
import type { View } from './view.js';

const OWN_COLOR = 'its own colour';
const DEPTH = 'gl_FragCoord.z';

interface Step {
  command: Command;
  target: Target;
}

/** The frame as it is after any one of its clears and draws. */
export class StepsView implements View {
  #snapshot!: Snapshot;
  #steps: Step[] = [];
  /** Infinity is the last, however many there come to be. */
  #index = Infinity;
  #wireframe = false;
  #shown = OWN_COLOR;
  #isSigned = false;
  /** Goes to the chosen tag's last draw, once for each choice. */
  readonly #jump = remember((selected: Element) => {
    const isWithin = within(selected);
    const at = this.#steps.findLastIndex(({ command: { origin } }) => isWithin(origin?.element));
    this.#index = at < 0 || selected === this.session.scene ? Infinity : at;
  });
  readonly #paint = remember(
    (step: Step, selected: Element, wireframe: boolean, shown: string, isSigned: boolean) => {
      const { replayer } = this.#snapshot;
      const { target } = step;
      const commands = target.commands.slice(0, target.commands.indexOf(step.command) + 1);
      const chosen = new Set<Command>(this.#chosenAmong(commands, selected));
      const probeOf = (draw: Draw): Probe => Probe.of(replayer, this.session.internals, draw);
      const [scale, bias] = isSigned ? [0.5, 0.5] : [1, 0];
      return pictureOf(replayer, target, () => {
        for (const command of commands) {
          const found = chosen.has(command) ? this.#varyingsOf(command as Draw).indexOf(shown) : -1;
          const what = shown === DEPTH && chosen.has(command) ? SHOW.depth : found;
          replayer.run(
            command,
            what === SHOW.color
              ? {}
              : probeOf(command as Draw).showing(what, [bias, bias, bias, 1], [scale, scale, scale, 0]),
          );
        }
        if (wireframe) dim(replayer, target);
        for (const draw of wireframe ? chosen : [])
          drawWireframe(replayer, probeOf(draw as Draw), draw as Draw);
      });
    },
  );

  constructor(readonly session: Session) {}

  load(): void {
    const { commands, targets } = (this.#snapshot = new Snapshot(this.session.scene, this.session.spare));
    const targetOf = new Map(
      targets.flatMap((target) => target.commands.map((command) => [command, target])),
    );
    this.#steps = commands.flatMap((command) =>
      targetOf.has(command) ? { command, target: targetOf.get(command)! } : [],
    );
  }

  render(): ComponentChild {
    const { session } = this;
    const { selected } = session;
    const steps = this.#steps;
    this.#jump(selected);
    const index = Math.min(this.#index, steps.length - 1);
    if (index < 0) return note('The scene draws nothing.');
    const { command, target } = steps[index];
    const programs = new Map(
      this.#chosenAmong(target.commands, selected).map((draw) => [draw.inputs.program, draw]),
    );
    const choices = [
      OWN_COLOR,
      ...new Set([...programs.values()].flatMap((draw) => this.#varyingsOf(draw))),
      DEPTH,
    ];
    const shown = choices.includes(this.#shown) ? this.#shown : OWN_COLOR;
    const change = (set: () => unknown): void => void (set(), session.redraw());
    const go = (to: number): void =>
      change(() => (this.#index = to >= steps.length - 1 ? Infinity : Math.max(0, to)));
    const onInput = (event: Event): void => go((event.target as HTMLInputElement).valueAsNumber - 1);
    const place = `Step ${index + 1} of ${steps.length}`;
    const element = command.origin?.element ?? target.element;
    return [
      toolbar(
        h(
          'span',
          { class: 'slider' },
          button('‹', () => go(index - 1), { 'aria-label': 'Previous step', 'aria-disabled': !index }),
          h('input', {
            type: 'range',
            min: 1,
            max: steps.length,
            value: index + 1,
            'aria-label': 'Step',
            'aria-valuetext': place,
            onInput,
          }),
          button('›', () => go(index + 1), {
            'aria-label': 'Next step',
            'aria-disabled': index === steps.length - 1,
          }),
        ),
        checkbox('Wireframe', this.#wireframe, (checked) => change(() => (this.#wireframe = checked))),
        select('Show', choices, choices.indexOf(shown), (at) => change(() => (this.#shown = choices[at]))),
        shown !== OWN_COLOR &&
          checkbox('From −1 to 1', this.#isSigned, (checked) => change(() => (this.#isSigned = checked))),
      ),
      h(
        'section',
        null,
        h(
          'p',
          { 'aria-live': 'polite' },
          h('b', null, `${place}. `),
          element ? tagLink(session, element) : 'The library',
          command.inputs ? ' draws into ' : ' clears ',
          targetName(target),
          '.',
        ),
        h('p', null, h('code', null, highlight(commandText(command)))),
        picture(
          this.#paint(steps[index], selected, this.#wireframe, shown, this.#isSigned),
          `The picture after step ${index + 1}`,
        ),
      ),
    ];
  }

  #chosenAmong(commands: readonly Command[], selected: Element): Draw[] {
    const isWithin = within(selected);
    return commands
      .filter(isDrawCommand)
      .filter(({ origin }) => isWithin(origin?.element) && !origin!.isExtra);
  }

  /** Their names, in the order of the draw's probe. */
  #varyingsOf(draw: Draw): string[] {
    const snapshot = this.#snapshot;
    const varyings = Probe.varyingsOf(snapshot.replayer, this.session.internals, draw);
    return varyings.map(({ name, subscript }) => snapshot.nameOf(draw, name) + subscript);
  }
}
