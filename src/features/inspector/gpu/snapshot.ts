import type { GlScene } from '../../../core/dom/gl-scene.js';
import { textsOf } from '../../export/listing/shaders.js';
import { tidyProgram } from '../../export/tidy/tidy.js';
import { capture, runningFeedback } from '../../export/trace/capture.js';
import {
  isDrawCommand,
  type Command,
  type Draw,
  type GlObject,
  type ProgramObject,
} from '../../export/trace/objects.js';
import type { SpareContext } from '../../export/trace/spare-context.js';
import { findPurposes, type Purpose } from '../../export/trace/tags.js';
import { Replayer } from './replay.js';

/** The canvas, or a framebuffer that tags draw into. */
export interface Target {
  /** The scene or pass whose picture it holds. It is missing for a shadow map and the like. */
  element: Element | undefined;
  /** What reads it, if it is not the canvas. */
  sampler: string | undefined;
  isCanvas: boolean;
  width: number;
  height: number;
  antialias: boolean;
  /** Its clears and draws, in order. */
  commands: Command[];
}

/** One frame of a scene, without batching, whose objects are in the spare context until its next capture. */
export class Snapshot {
  readonly commands: Command[];
  /** In the order in which they are first drawn into. */
  readonly targets: Target[];
  readonly purposes: Map<GlObject, Purpose>;
  readonly replayer: Replayer;
  readonly #names = new Map<ProgramObject, (compiled: string) => string | undefined>();

  constructor(
    scene: GlScene,
    readonly spare: SpareContext,
  ) {
    const { time, frame, delta } = scene.graph.clock;
    // Feedback has drawn this frame already, and what it read has gone, so its next step is recorded.
    const moment = { time, frame: frame + +(runningFeedback(scene).length > 0), delta };
    this.commands = capture(scene, spare, true, ({ record }) => record(moment).commands);
    this.purposes = findPurposes(this.commands);
    this.replayer = new Replayer(spare);
    const targets = new Map<unknown, Target>();
    for (const command of this.commands) {
      if (command.target === undefined || command.source !== undefined) continue;
      const image = command.target?.attachments[0];
      if (!targets.has(image)) targets.set(image, this.#describe(scene, command));
      const { commands } = targets.get(image)!;
      // A new framebuffer is cleared once more than a frame needs.
      if (!command.inputs && commands.length === 1 && !commands[0].inputs && command.name === 'clear')
        commands.pop();
      commands.push(command);
    }
    this.targets = [...targets.values()].filter(
      ({ isCanvas, commands }) => isCanvas || commands.some(({ origin }) => origin),
    );
  }

  /** The draws of tags into their own pass. */
  get draws(): Draw[] {
    return this.commands
      .filter(isDrawCommand)
      .filter(({ origin }) => origin && !origin.isVariant && !origin.isExtra);
  }

  /** What the Code view calls a name of a draw's program. */
  nameOf(draw: Draw, compiled: string): string {
    const { program } = draw.inputs;
    if (!this.#names.has(program)) this.#names.set(program, tidyProgram(textsOf(draw)).nameOf);
    return this.#names.get(program)!(compiled) ?? compiled.replace(/^gle_/, '');
  }

  #describe(scene: GlScene, { target }: Command): Target {
    const image = target?.attachments[0];
    if (!image) {
      const { width, height, renderer } = scene.output;
      const antialias = !!renderer!.gpu.gl.getContextAttributes()?.antialias;
      return { element: scene, sampler: undefined, isCanvas: true, width, height, antialias, commands: [] };
    }
    const { element, sampler } = this.purposes.get(image)!;
    const storage = image.kind === 'renderbuffer' ? (image.storage.args as number[]) : undefined;
    const [width, height] = image.kind === 'texture' ? [image.width, image.height] : storage!.slice(-2);
    return {
      element,
      sampler,
      isCanvas: false,
      width,
      height,
      antialias: storage?.length === 5 && storage[1] > 0,
      commands: [],
    };
  }
}
