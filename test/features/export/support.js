// Runs exported pages in a frame.
import { expect, expectSamePicture, insert, readPixels } from '../../support/index.js';
import { instrument } from './clock.js';

/** Opens a page. Each of its frames comes only when `drawAt` is called, with its time in seconds. */
export async function openExport(html) {
  const frame = insert('<iframe></iframe>').firstChild;
  frame.srcdoc = instrument(html);
  await new Promise((resolve) => (frame.onload = resolve));
  const page = frame.contentWindow;
  await page.finished;
  return {
    window: page,
    moves: !!page.nextFrame,
    drawAt: (seconds) => page.nextFrame?.(1000 * seconds),
    picture() {
      expect(page.reports, html).to.eql([]);
      expect(page.context.getError(), `WebGL error in\n${html}`).to.equal(0);
      return readPixels(page.context.canvas);
    },
    close() {
      page.context.getExtension('WEBGL_lose_context').loseContext();
      frame.remove();
    },
  };
}

/**
 * Asserts that a scene's page gives its pixels at each of some times, and returns the page's text. Without times,
 * the scene is left as it is. A matrix may differ in its last bit, which can move an edge by a pixel.
 */
export async function expectExported(scene, { times, tolerance = 1, outliers = 2, blank } = {}) {
  const html = await scene.toWebGL();
  const page = await openExport(html);
  if (times) scene.paused = true;
  for (const time of times ?? [0]) {
    if (times) scene.time = time;
    page.drawAt(time);
    const [actual, expected] = [await page.picture(), await readPixels(scene)];
    try {
      expectSamePicture(premultiplied(actual), premultiplied(expected), { tolerance, outliers, blank });
    } catch (error) {
      throw new Error(
        `At ${time} s, ${error.message}\n${html.replace(/^(.{200}).+/gm, '$1…').slice(0, 12_000)}`,
        { cause: error },
      );
    }
  }
  page.close();
  return html;
}

/** Dividing by a low alpha makes much of one level. */
export function premultiplied({ data, width }) {
  return new ImageData(
    data.map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255)),
    width,
  );
}
