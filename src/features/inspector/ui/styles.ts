/** Each has a value for light and one for dark. */
const COLORS = Object.entries({
  paper: ['#ffffff', '#16181e'],
  shade: ['#f4f5f8', '#1f222a'],
  rule: ['#d3d6de', '#383c48'],
  ink: ['#15161b', '#eeeff3'],
  faint: ['#565a66', '#a6aab6'],
  mark: ['#e4ebff', '#25335c'],
  red: ['#b3261e', '#ff9a8a'],
  green: ['#08683a', '#6fdca4'],
  blue: ['#1f45cf', '#9db5ff'],
  violet: ['#7230bd', '#d2adff'],
});

const colors = (pick: (pair: string[]) => string): string =>
  COLORS.map(([name, pair]) => `--${name}:${pick(pair)};`).join('');

// Where `light-dark()` is known, a page can choose the scheme by setting `color-scheme` on the inspector.
const SCHEMES = `.panel{${colors(([light]) => light)}}
@media (prefers-color-scheme:dark){.panel{${colors(([, dark]) => dark)}}}
@supports (color:light-dark(red,red)){.panel{${colors((pair) => `light-dark(${pair})`)}}}`;

const SHELL = /* css */ `
  :host { display: block; color-scheme: light dark; }
  :host([hidden]) { display: none; }
  * { box-sizing: border-box; scrollbar-width: thin; }
  .panel {
    --mono: ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
    --checks: repeating-conic-gradient(var(--rule) 0 25%, var(--paper) 0 50%) 0 0 / 1em 1em;
    container-type: inline-size;
    display: flex; flex-direction: column; height: 100%; overflow: hidden;
    border: 1px solid var(--rule); border-radius: 0.6em; background: var(--paper); color: var(--ink);
    font-family: system-ui, sans-serif; line-height: 1.45; text-align: left; direction: ltr;
  }
  .closed { height: auto; }
  :focus-visible { outline: 2px solid var(--blue); outline-offset: -2px; }
  header { display: flex; flex-wrap: wrap; align-items: center; gap: 0 1em; padding: 0 0.5em; background: var(--shade); }
  .body { display: grid; grid-template: minmax(0, 1fr) / minmax(0, min(30%, 20em)) minmax(0, 1fr); flex: 1 1 32em; min-height: 0; border-top: 1px solid var(--rule); }
  button, select, input { color: inherit; font: inherit; }
  button, select, [type='number'] { min-height: 2em; padding: 0 0.7em; border: 1px solid var(--rule); border-radius: 0.4em; background: var(--paper); }
  button { cursor: pointer; }
  button:hover { border-color: var(--faint); }
  [aria-disabled='true'] { opacity: 0.4; cursor: default; }
  select { min-width: 0; max-width: 22em; text-overflow: ellipsis; }
  input { accent-color: var(--blue); }
  [type='number'] { width: 5em; padding: 0 0.3em; }
  [type='checkbox'] { width: 1.1em; height: 1.1em; margin: 0; }
  label { display: inline-flex; align-items: center; gap: 0.4em; min-width: 0; white-space: nowrap; }
  .title, [role='tab'] { min-height: 2.75em; border: 0; border-radius: 0; background: none; font-weight: 600; }
  .title { padding: 0 0.5em; }
  .title::before { content: ''; display: inline-block; width: 0.45em; height: 0.45em; margin: 0 0.7em 0.15em 0; border: solid; border-width: 0 2px 2px 0; rotate: 45deg; }
  .closed .title::before { rotate: -45deg; }
  [role='tablist'] { display: flex; }
  [role='tab'] { padding: 0 0.9em; color: var(--faint); }
  [role='tab']:hover { color: var(--ink); }
  [role='tab'][aria-selected='true'] { box-shadow: 0 -3px var(--blue) inset; color: var(--blue); }
  .clock { display: flex; gap: 0.4em; margin-left: auto; font-size: 0.9em; }
  .tree { display: flex; flex-direction: column; min-height: 0; border-right: 1px solid var(--rule); }
  [role='tree'] { position: relative; flex: 1; overflow-y: auto; padding: 0.4em 0; }
  [role='treeitem'] { overflow: hidden; padding: 0.2em 0.6em 0.2em calc(var(--level) * 0.8em); white-space: nowrap; text-overflow: ellipsis; cursor: pointer; }
  [role='treeitem']:hover { background: var(--shade); }
  [role='treeitem'][aria-selected='true'] { box-shadow: 3px 0 var(--blue) inset; background: var(--mark); }
  .tree .pager { padding: 0.3em; border-top: 1px solid var(--rule); }
  .view { position: relative; container-type: inline-size; overflow: auto; }
  @container (width < 44em) {
    .body { grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); }
    .tree { border-right: 0; border-bottom: 1px solid var(--rule); }
    [role='tree'] { flex: auto; max-height: 7em; }
    [role='tablist'] { flex: 1 0 100%; order: 1; }
    [role='tab'] { flex: 1; padding: 0; }
    header { gap: 0; }
  }
  @media (pointer: coarse) {
    [role='treeitem'] { padding-block: 0.45em; }
    button, select, [type='number'], label { min-height: 2.5em; }
  }
  @media (forced-colors: active) {
    [aria-selected='true'], .marked { outline: 1px solid Highlight; outline-offset: -1px; }
    .swatch { forced-color-adjust: none; }
  }
`;

const CONTENT = /* css */ `
  code, pre, td, tbody th, .numbers, .link { font-family: var(--mono); font-size: 0.875em; font-variant-ligatures: none; }
  :is(td, tbody th) :is(code, .numbers, .link) { font-size: 1em; }
  .tag { color: var(--faint); }
  .tag b, .link, .keyword { color: var(--red); font-weight: inherit; }
  .comment { color: var(--faint); }
  .value { color: var(--green); }
  .call { color: var(--blue); }
  .link { min-height: 1.7em; padding: 0; border: 0; background: none; text-decoration: underline dotted; text-underline-offset: 0.25em; white-space: nowrap; }
  .toolbar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em 1em; padding: 0.55em 1.1em; border-bottom: 1px solid var(--rule); background: var(--paper); font-size: 0.9em; }
  .toolbar > .end { display: flex; align-items: center; gap: 0.4em; margin-left: auto; }
  .pager { display: flex; align-items: center; gap: 0.4em; font-size: 0.9em; }
  section > .pager { margin-top: 0.5em; }
  section { min-width: 0; padding: 0.8em 1em; }
  [role='heading'] { margin-bottom: 0.3em; font-weight: 650; }
  p { margin: 0.4em 0; }
  .note { color: var(--faint); font-size: 0.9em; }
  .view > .note { margin: 1em 1.1em; }
  .scroller { overflow-x: auto; }
  table { border-collapse: collapse; }
  th, td { padding: 0.25em 1.3em 0.25em 0.4em; border-bottom: 1px solid var(--rule); font-weight: 400; text-align: left; vertical-align: baseline; white-space: nowrap; }
  thead th { color: var(--faint); font-size: 0.85em; font-weight: 600; }
  .words { display: block; min-width: 13em; font-family: system-ui, sans-serif; white-space: normal; }
  .marked { background: var(--mark); }
  .numbers { display: inline-grid; grid-template-columns: repeat(var(--columns), minmax(max-content, 6ch)); width: max-content; column-gap: 1ch; text-align: right; }
  .matrix { grid-template-columns: repeat(var(--columns), max-content); column-gap: 2ch; padding: 0 0.6em; border-inline: 2px solid var(--faint); border-radius: 0.4em; }
  .swatch { display: inline-block; width: 1.1em; height: 1.1em; margin-left: 0.7em; border: 1px solid var(--rule); border-radius: 0.25em; background: linear-gradient(var(--color), var(--color)), var(--checks); vertical-align: -0.2em; }
  .row { display: flex; flex-wrap: wrap; align-items: start; gap: 0.8em 1.6em; }
  figure { margin: 0; }
  figcaption { color: var(--faint); font-size: 0.85em; }
  figure canvas { display: block; height: 7em; max-width: 100%; margin-bottom: 0.2em; outline: 1px solid var(--rule); background: var(--checks); image-rendering: pixelated; }
  .code { display: flex; flex-direction: column; }
  .code pre { position: relative; flex: 1; margin: 0; padding: 0.6em 0; overflow: auto; line-height: 1.55; }
  .lines { width: max-content; min-width: 100%; }
  .line { padding-right: 1em; }
  .line::before { content: attr(data-line); display: inline-block; min-width: 5ch; margin-right: 2ch; color: var(--faint); text-align: right; }
  .split { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); align-items: start; }
  .picture { position: relative; width: min(100%, var(--tallest, 21em) * var(--aspect)); outline: 1px solid var(--rule); background: var(--checks); }
  .picture canvas { display: block; width: 100%; }
  .picture:focus-visible { outline: 2px solid var(--blue); outline-offset: 2px; }
  .picture svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: none; stroke-linejoin: round; }
  .picture svg * { vector-effect: non-scaling-stroke; }
  .pixel .picture { cursor: crosshair; }
  .corner { position: absolute; padding: 0 0.35em; border: 1px solid #fff; border-radius: 1em; background: #000; color: #fff; font-size: 0.75em; translate: -50% 50%; }
  .steps .picture { margin: 0.6em auto; }
  [type='range'] { flex: 1 1 8em; min-width: 0; }
  .slider { display: flex; flex: 1 1 16em; align-items: center; gap: 0.4em; }
  dl { display: flex; flex-wrap: wrap; gap: 0.6em 2em; margin: 0; }
  dt { color: var(--faint); font-size: 0.85em; }
  dd { margin: 0; font-size: 1.3em; font-weight: 600; }
  .frame table { width: 100%; }
  .frame :is(td, tbody th) { padding-block: 0; border: 0; }
  .frame tbody th { color: var(--faint); text-align: right; }
  .frame td:last-child { width: 100%; }
  .frame tr:has(.link) { border-top: 1px solid var(--rule); }
  @container (width < 38em) {
    .split { grid-template-columns: minmax(0, 1fr); }
    .picture { --tallest: 14em; }
  }
`;

export const STYLES = SCHEMES + SHELL + CONTENT;
