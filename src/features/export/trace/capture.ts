// Has a second renderer draw a scene's graph in a spare context, with batching off, and records it.
import type { GlScene } from '../../../core/dom/gl-scene.js';
import type { Gpu } from '../../../core/gl/gpu.js';
import type { Batcher } from '../../../core/render/hooks.js';
import type { PassRenderer } from '../../../core/render/pass-renderer.js';
import type { Renderer } from '../../../core/render/renderer.js';
import type { Clock } from '../../../core/scene/clock.js';
import type { SceneNode } from '../../../core/scene/node.js';
import type { Command, Origin } from './objects.js';
import { Recorder } from './recorder.js';
import type { SpareContext } from './spare-context.js';

export type Moment = Pick<Clock, 'time' | 'frame' | 'delta'>;

export interface Frame extends Moment {
  commands: Command[];
}

export interface Capture {
  readonly renderer: Renderer;
  readonly extensions: ReadonlySet<string>;
  /** Records a frame. Only the first is really drawn, and only the first uploads data. */
  record(moment: Moment): Frame;
}

/** The renderer of a pass other than the screen has these too. */
type Offscreen = PassRenderer & { feedback?: boolean; save(): void };

/** The data of an attribute with transform feedback lives in one context at a time. */
type Lendable = { lend?(resumes: boolean): () => void };

/** Waits until a scene has loaded, and brings its picture up to date. Throws if it has none. */
export async function whenDrawn(scene: GlScene): Promise<void> {
  do await scene.renderComplete;
  while (!scene.loop.drawNow(false) && scene.scene && !scene.output.failed);
  if (!scene.scene || !scene.output.renderer)
    throw new Error('<gl-scene> has no picture: it is in no page, or has no WebGL2 context');
}

/** The renderers of the passes whose contents have built up over earlier frames. */
export function runningFeedback({ graph, output }: GlScene): Offscreen[] {
  const renderers = graph.lists.passes.map(
    (pass) => output.renderer!.rendererOf(pass) as Offscreen | undefined,
  );
  return renderers.filter(
    (each) => each?.feedback && each.pass.firstFrame !== graph.clock.frame,
  ) as Offscreen[];
}

/** Returns a function that gives some fields of some objects their present values back. */
function keep<T extends object>(objects: readonly T[], ...fields: (keyof T)[]): () => void {
  const kept = objects.map((object) => fields.map((field) => object[field]));
  return () => objects.forEach((object, i) => fields.forEach((field, j) => (object[field] = kept[i][j])));
}

/** A renderer leaves notes on the graph, on which the scene's own renderer relies. */
function keepGraph({ graph, output }: GlScene, resumes: boolean): () => void {
  const { passes, rows } = graph.lists;
  const nodes = rows.nodes.filter((node) => !!node);
  const data = nodes.flatMap(({ shape }) =>
    Object.values(shape?.geometry?.attributes ?? {}).map((each) => each?.data),
  );
  const restores = [
    ...[...new Set(data as (Lendable | undefined)[])].flatMap((each) => each?.lend?.(resumes) ?? []),
    keep([graph.clock], 'time', 'frame', 'delta', 'version'),
    keep(nodes, 'instanceValues', 'lastGoodProgram'),
    keep(
      passes.map(({ source }) => source),
      'version',
    ),
    // Before the flags of the passes are restored, since this sets them.
    () => graph.update(),
    keep(passes, 'dirty', 'firstFrame'),
  ];
  return () => {
    for (const restore of restores) restore();
    for (const pass of passes) {
      const { width, height } = output.renderer?.rendererOf(pass) ?? {};
      if (width && height) pass.updateView(width, height);
    }
  };
}

/** A shape that is out of view now may turn into view later. */
const withoutCulling = (batcher: Batcher): Batcher => ({
  ...batcher,
  createDrawList() {
    const list = batcher.createDrawList();
    return { update: (items) => list.update(items).map((each) => Object.assign(each, { cull: () => true })) };
  },
});

/** Ties each draw to what the renderer was drawing. */
function noteOrigins({ executor }: Renderer, recorder: Recorder): void {
  let view: Origin['view'] | undefined;
  executor.onDraw = (_, { options, textures }) => {
    const { node, pass, variant, view: now } = executor;
    const same = (key: 'view' | 'projection'): boolean =>
      now[key].every((part, i) => part === view?.[key][i]);
    if (!same('view') || !same('projection'))
      view = {
        view: [...now.view],
        projection: [...now.projection],
        position: now.position,
        focus: now.focus,
      };
    const element = tagOf(node);
    const origin = {
      node,
      element,
      pass,
      isVariant: !!variant,
      options,
      textures,
      world: node.world,
      view: view!,
    };
    const { commands } = recorder;
    const own = commands.at(-1)!;
    for (let at = commands.length - 1; commands[at] && !commands[at].origin; at--) {
      const command = commands[at];
      if (command.inputs?.program === own.inputs!.program)
        command.origin = { ...origin, isExtra: command !== own };
    }
  };
}

export const elementOf = (owner: object): Element | undefined =>
  'localName' in owner ? (owner as Element) : undefined;

/** The tag that a node is there for. Some tags make nodes of their own, such as the passes of a Shadertoy export. */
export const tagOf = (node: SceneNode): Element => elementOf(node.owner) ?? tagOf(node.parent!);

/**
 * Lets `work` record frames of a scene whose picture is up to date, and then leaves the scene as it was. With
 * `resumes`, feedback carries on from its present contents. Otherwise it begins again.
 */
export function capture<T>(
  scene: GlScene,
  spare: SpareContext,
  resumes: boolean,
  work: (capture: Capture) => T,
): T {
  const { graph, output } = scene;
  const { internals } = spare;
  const { width, height } = output;
  const restore = keepGraph(scene, resumes);
  const recorder = new Recorder(spare.gl, internals, width, height);
  if (resumes) for (const renderer of runningFeedback(scene)) renderer.save();
  spare.reset();
  try {
    return spare.use((gl) => {
      const createBatcher = (gpu: Gpu): Batcher => withoutCulling(internals.withoutBatching(gpu));
      const renderer = new internals.Renderer(new internals.Gpu(gl), graph, createBatcher);
      noteOrigins(renderer, recorder);
      const record = (moment: Moment): Frame => {
        Object.assign(graph.clock, moment).version++;
        graph.update();
        graph.screen.dirty = true;
        recorder.commands = [];
        renderer.render(width, height, true);
        recorder.freeze();
        return { ...moment, commands: recorder.commands };
      };
      return work({ renderer, extensions: recorder.extensions, record });
    }, recorder.intercept);
  } finally {
    restore();
  }
}
