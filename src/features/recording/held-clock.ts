import type { GlScene } from '../../core/dom/gl-scene.js';
import { feedbackOf } from '../capture/feedback.js';

/** Stops a scene's clock and its own frames, so that a recording can make them. Returns a function that undoes it. */
export function holdClock(scene: GlScene): () => void {
  const { loop } = scene;
  const { clock } = scene.graph;
  const { running } = clock;
  const { holdsBack } = loop;
  // A frame of the page's would give `gl-frame` the same time twice.
  loop.holdsBack = () => !loop.awaited;
  clock.held = true;
  scene.flush();
  const { time, frame, epoch } = clock;
  return () => {
    loop.holdsBack = holdsBack;
    clock.held = false;
    scene.requestUpdate();
    if (clock.epoch !== epoch) return;
    const hasFeedback = feedbackOf(scene, false).length > 0;
    // Feedback that began with the recording has the recording's size, which the page's would crop.
    if (!frame && (hasFeedback || !running)) scene.time = time;
    else if (!running && !hasFeedback) Object.assign(clock, { time, frame, version: clock.version + 1 });
  };
}
