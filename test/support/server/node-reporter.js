// Counts the tests of Node's runner for the closing line of `npm test`.
import { describeFailure, reportTotals } from './runner.js';

export default async function* countTests(events) {
  const totals = { passed: 0, skipped: 0, failures: [] };
  for await (const { type, data } of events) {
    if (data?.details?.type === 'suite') continue;
    if (type === 'test:pass') totals[data.skip ? 'skipped' : 'passed']++;
    if (type === 'test:fail') totals.failures.push(describeFailure(data.file, data.name, data.details.error));
  }
  yield `${reportTotals(totals)}\n`;
}
