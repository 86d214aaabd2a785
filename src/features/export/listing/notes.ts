import type { GlScene } from '../../../core/dom/gl-scene.js';
import { elementOf, runningFeedback } from '../trace/capture.js';
import type { Command } from '../trace/objects.js';
import { startTag } from '../trace/tags.js';

const MAX_NOTES_OF_A_KIND = 3;

/** Tags whose work a page cannot do without the library, by selector. */
const LEFT_BEHIND = {
  'gl-animate': 'is frozen at its present value',
  'gl-uniform[for]': 'is frozen at the value of its control',
  'gl-camera:is([orbit], [pan-zoom])': 'is frozen at its present view',
  'gl-label, gl-axis, gl-legend': 'has HTML over the picture, which is left out',
};

/** Sentences about what differs between a scene and its page. */
export function notesOn(scene: GlScene, commands: readonly Command[], resumes: boolean): string[] {
  const { time } = scene.graph.clock;
  const note = (elements: Iterable<Element>, what: string): string[] => {
    const tags = [...new Set([...elements].map(startTag))];
    const more =
      tags.length > MAX_NOTES_OF_A_KIND ? [`So are ${tags.length - MAX_NOTES_OF_A_KIND} more of those.`] : [];
    return [...tags.slice(0, MAX_NOTES_OF_A_KIND).map((tag) => `${tag} ${what}.`), ...more];
  };
  const showsLive = ({ origin }: Command): boolean =>
    [...(origin?.textures.values() ?? [])].some(
      ({ source }) => source?.images.length && !source.still && !ArrayBuffer.isView(source.images[0]),
    );
  const feedback = resumes ? runningFeedback(scene).flatMap(({ pass }) => elementOf(pass.owner) ?? []) : [];
  return [
    ...(scene.paused && scene.output.renderer!.animated
      ? [`The scene is paused, so time is frozen at ${+time.toFixed(3)} s.`]
      : []),
    ...note(feedback, 'has built up over many frames, so its texels are stored as they are now'),
    ...note(
      commands.filter(showsLive).map(({ origin }) => origin!.element),
      'shows a video or a canvas, frozen at its present frame',
    ),
    ...Object.entries(LEFT_BEHIND).flatMap(([selector, what]) =>
      note(scene.querySelectorAll(selector), what),
    ),
  ];
}
