import { expect, test } from '@jest/globals';
import { synthesise } from './app.js';
import { everyResource } from './templates.js';

const stacks = synthesise({});

/** Works out the alarm's metric math for one period's counts. A count of zero is never written, and so is missing. */
function rings({ Metrics, Threshold }, counts) {
  const inputs = Metrics.filter(({ MetricStat }) => MetricStat);
  const { Expression } = Metrics.find((metric) => metric.Expression);
  const evaluate = new Function('IF', 'FILL', ...inputs.map(({ Id }) => Id), `return ${Expression}`);
  const values = inputs.map(({ MetricStat }) => counts[MetricStat.Metric.MetricName]);
  const choose = (condition, yes, no) => (condition ? yes : no);
  return evaluate(choose, (value, filler) => value ?? filler, ...values) >= Threshold;
}

test.each([
  [{ DaxFallback: 5 }, true],
  [{ DaxFallback: 19, DaxRead: 1 }, true],
  [{ DaxFallback: 4 }, false],
  [{ DaxFallback: 10, DaxRead: 10 }, false],
  [{ DaxRead: 20 }, false],
  [{}, false],
])('with %j in a day, DaxUnused rings: %s', (counts, expected) => {
  const alarm = everyResource(stacks, 'CloudWatch::Alarm')
    .map(({ Properties }) => Properties)
    .find(({ AlarmDescription }) => AlarmDescription.endsWith('#daxunused'));
  expect(alarm.Metrics.flatMap(({ MetricStat }) => MetricStat?.Period ?? [])).toEqual([86_400, 86_400]);
  expect(rings(alarm, counts)).toBe(expected);
});
