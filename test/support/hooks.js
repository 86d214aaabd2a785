// The runner imports this before every test file. A test fails if it leaves a console message, a gl-error,
// a WebGL error or an unhandled rejection that it did not claim.
import options from '/test-options.js';
import { suspendAdaptiveQuality } from './adaptive-quality.js';
import { runCleanups } from './cleanup.js';
import { takeStrays } from './messages.js';
import { takeGlErrors } from './observe.js';

beforeEach(function () {
  suspendAdaptiveQuality();
  if (!this.currentTest.fullTitle().match(options.grep)) this.skip();
});

afterEach(async function () {
  // Removing a scene may end its context, and the errors with it.
  const glErrors = takeGlErrors();
  await runCleanups();
  // The browser reports rejections in a later task.
  await new Promise((resolve) => setTimeout(resolve));
  const strays = [...glErrors, ...takeGlErrors(), ...takeStrays()];
  if (strays.length === 0) return;
  const report = `Unexpected during the test:\n${strays.join('\n')}`;
  if (this.currentTest.err) this.currentTest.err.message += `\n${report}`;
  // Throwing from a hook would skip the rest of the file.
  else this.test.error(new Error(report));
});
