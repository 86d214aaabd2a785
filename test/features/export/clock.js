// Gives an exported page a clock that the test moves.

/** Runs before the page's own script, from its own text. */
function prepare() {
  window.reports = [];
  console.error = console.warn = window.onerror = (text) => window.reports.push(String(text));
  window.finished = new Promise((resolve) => {
    window.finish = resolve;
    for (const type of ['error', 'unhandledrejection']) addEventListener(type, resolve);
  });
  window.onunhandledrejection = ({ reason }) => window.reports.push(String(reason));
  window.requestAnimationFrame = (callback) => (window.nextFrame = callback);
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return (window.context = getContext.call(this, type, { ...options, preserveDrawingBuffer: true }));
  };
}

/** The page with the test's clock. Its window has `finished`, `nextFrame`, `context` and `reports`. */
export const instrument = (html) =>
  html
    .replace('<title>', () => `<script>(${prepare})()</script><title>`)
    .replace('\n</script>', '\nfinish();$&');
