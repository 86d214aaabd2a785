import type { GlScene } from '../../../core/dom/gl-scene.js';
import type { TidyProgram } from '../tidy/tidy.js';
import { capture, type Capture } from '../trace/capture.js';
import type { ProgramObject } from '../trace/objects.js';
import type { SpareContext } from '../trace/spare-context.js';
import { isEnabled } from '../trace/state.js';
import { CommandWriter } from './commands.js';
import { Listing, type Block } from './listing.js';
import { Matrices } from './matrices.js';
import { Motion } from './motion.js';
import { neededExtensions, simplifyCommands, withoutFirstClears } from './needless.js';
import { notesOn } from './notes.js';
import { joinBlocks, pageBlocks, type Frame } from './page.js';
import { pictureUrl } from './pictures.js';
import { Setup } from './setup.js';
import { tidyPrograms } from './shaders.js';
import { comment } from './text.js';
import { UniformValues } from './uniforms.js';

export interface WrittenListing {
  /** The page, with an ellipsis in place of each picture's bytes. */
  blocks: Block[];
  /** Its whole text. The spare context must still be there. */
  page(): Promise<string>;
}

function write(scene: GlScene, spare: SpareContext, recording: Capture, listing: Listing): Frame {
  const { graph, output, paused } = scene;
  const { time, frame, delta, startTime } = graph.clock;
  const size = [output.width, output.height];
  // A scene that runs starts over, as it does when its own page is opened.
  const motion = new Motion(
    recording,
    graph,
    paused ? { time, frame, delta } : { time: startTime, frame: 0, delta: 1 / 60 },
    !paused,
  );
  const { loop, swaps, all } = motion;
  const once = withoutFirstClears(motion.once);
  const commands = [...once, ...loop];
  simplifyCommands(commands);
  const programs: Map<ProgramObject, TidyProgram> = tidyPrograms(spare, all);
  const setup = new Setup(listing, programs, size, new Set([...swaps].flat()), all);
  const matrices = new Matrices(
    listing,
    motion,
    size[0] / size[1],
    loop.length ? undefined : motion.start.time,
  );
  const values = new UniformValues(matrices, size, recording.renderer.follows(graph.pointer));
  const writer = new CommandWriter(
    setup,
    values,
    motion,
    scene,
    commands.some(({ target, source }) => target ?? source),
  );

  const drawnOnce: Block[] = [];
  writer.writeAll(once, drawnOnce);
  const before = loop.length ? writer.enterLoop(loop) : [];
  writer.writeAll(loop, listing.loop);
  const after = [...swaps].map((pair) => {
    const [a, b] = pair.map((object) => setup.nameOf(object, undefined, 'ARRAY_BUFFER 4 feedback'));
    return `[${a}, ${b}] = [${b}, ${a}];`;
  });
  if (after.length) after.unshift(comment('What was written in this frame is read in the next.'));
  for (const block of drawnOnce) listing.setup.push(block);

  if (motion.reorders && loop.some(({ state }) => isEnabled(state, 'BLEND')))
    listing.notes.add(
      'The order of drawing is frozen. The scene sorts translucent shapes by depth in each frame.',
    );
  for (const note of notesOn(scene, commands, paused)) listing.notes.add(note);
  const attributes = [
    !output.renderer!.gpu.gl.getContextAttributes()?.antialias && 'antialias: false',
    commands.some(({ target, state }) => target === null && isEnabled(state, 'STENCIL_TEST')) &&
      'stencil: true',
  ].filter((each) => each !== false);
  return {
    attributes,
    extensions: neededExtensions(recording.extensions, commands),
    startTime,
    before,
    after,
  };
}

/** Writes the plain WebGL of a scene whose picture is up to date. */
export function writeListing(scene: GlScene, spare: SpareContext): WrittenListing {
  const listing = new Listing();
  const frame = capture(scene, spare, scene.paused, (recording) => write(scene, spare, recording, listing));
  const blocks = pageBlocks(scene, listing, frame);
  return {
    blocks,
    async page() {
      const urls = await Promise.all(listing.pictures.map(({ upload }) => pictureUrl(spare, upload)));
      const first = blocks.length - urls.length;
      const fill = (block: Block, index: number): Block =>
        index < first ? block : { ...block, lines: [block.lines[0].replace('data:…', urls[index - first])] };
      return joinBlocks(blocks.map(fill));
    },
  };
}
