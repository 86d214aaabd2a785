// Puppeteer's `mouse` and `keyboard`, as WebDriver actions.

const BUTTONS = { left: 0, middle: 1, right: 2 };

// https://w3c.github.io/webdriver/#keyboard-actions
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: '\uE00D',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  Meta: '\uE03D',
};

export function createInput(send) {
  const perform = (type, actions, id = type) => send('/actions', { actions: [{ type, id, actions }] });
  const keyDown = (key) => ({ type: 'keyDown', value: KEYS[key] ?? key });
  const keyUp = (key) => ({ type: 'keyUp', value: KEYS[key] ?? key });
  const press = (key) => [keyDown(key), keyUp(key)];
  let position = { x: 0, y: 0 };
  let wheels = 0;

  const mouse = {
    move(x, y, { steps = 1 } = {}) {
      const from = position;
      const moves = Array.from({ length: steps }, (_, index) => {
        const between = (start, end) => Math.round(start + ((end - start) * (index + 1)) / steps);
        position = { x: between(from.x, x), y: between(from.y, y) };
        return { type: 'pointerMove', ...position };
      });
      return perform('pointer', moves);
    },
    down: ({ button = 'left' } = {}) =>
      perform('pointer', [{ type: 'pointerDown', button: BUTTONS[button] }]),
    up: ({ button = 'left' } = {}) => perform('pointer', [{ type: 'pointerUp', button: BUTTONS[button] }]),
    // WebKit subtracts a wheel's previous delta from its next, so each turn comes from a new wheel.
    wheel: ({ deltaX = 0, deltaY = 0 }) =>
      perform('wheel', [{ type: 'scroll', ...position, deltaX, deltaY }], `wheel ${wheels++}`),
  };
  const keyboard = {
    down: (key) => perform('key', [keyDown(key)]),
    up: (key) => perform('key', [keyUp(key)]),
    press: (key) => perform('key', press(key)),
    type: (text) => perform('key', [...text].flatMap(press)),
  };
  return { mouse, keyboard };
}
