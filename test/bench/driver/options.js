import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run bench -- [scenario ...] [options]

  --list                 Name the scenarios and their contenders.
  --contenders a,b       Run only these contenders.
  --sizes 100,10000      Run at these sizes instead of each scenario's own.
  --sweep                Run the scenes of many shapes at other sizes, and the untuned scenes, instead.
  --scaling              Check ten times the size in every scenario, not only in the cheap ones.
  --no-scaling           Check it in none.
  --rounds 15            Timed rounds; the median is reported.
  --antialias            Multisample in every contender.
  --profile              Also print where gl-elements spends its time and what it allocates.
  --markdown FILE        Write the results as Markdown.
  --update-docs          Rewrite the table of targets in docs/performance.md.
  --pack DIR             Write a copy that needs only Node and a browser: node DIR/driver/main.js

CHROME_PATH names the browser, and CHROME_FLAGS replaces the flags that select software GL.`;

const flag = { type: 'boolean' };
const text = { type: 'string' };

export function fail(message) {
  console.error(message);
  process.exit(2);
}

function parse() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        help: flag,
        list: flag,
        contenders: text,
        sizes: text,
        sweep: flag,
        scaling: flag,
        'no-scaling': flag,
        rounds: text,
        antialias: flag,
        profile: flag,
        markdown: text,
        'update-docs': flag,
        pack: text,
      },
    });
  } catch (error) {
    fail(`${error.message}\n\n${USAGE}`);
  }
}

function count(value) {
  if (!/^[1-9]\d*$/.test(value)) fail(`Expected a whole number above 0, not "${value}".`);
  return Number(value);
}

const { values, positionals } = parse();
if (values.help) {
  console.log(USAGE);
  process.exit();
}

if (values.sweep && values['update-docs']) fail('A sweep has no table in the docs. Use --markdown.');

export const options = {
  ...values,
  scenarios: positionals,
  contenders: values.contenders?.split(','),
  sizes: values.sizes?.split(',').map(count),
  rounds: count(values.rounds ?? '15'),
};

export const antialiasOf = (scenario) => scenario.antialias ?? Boolean(options.antialias);
