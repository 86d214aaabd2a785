// Counts the tests of Node's runner for the closing line of `npm test`.
import { reportTotals } from './runner.js';

export default async function* countTests(events) {
  const totals = { passed: 0, failed: 0, skipped: 0 };
  for await (const { type, data } of events) {
    if (data?.details?.type === 'suite') continue;
    if (type === 'test:pass') totals[data.skip ? 'skipped' : 'passed']++;
    if (type === 'test:fail') totals.failed++;
  }
  yield `${reportTotals(totals)}\n`;
}
