/** Evaluates the part of CloudWatch's metric math that the alarms use. A missing value is NaN. */
function evaluate(expression, lookUp) {
  const functions = {
    IF: (condition, yes, no) => (condition ? yes : no),
    FILL: (value, filler) => (Number.isNaN(value) ? filler : value),
  };
  const ids = [...new Set(expression.match(/\b[a-z]\w*/g))];
  const run = new Function(...Object.keys(functions), ...ids, `return ${expression.replaceAll(' AND ', ' && ')}`);
  return run(...Object.values(functions), ...ids.map(lookUp));
}

function watchedValue(alarm, read) {
  if (!alarm.Metrics) return read(alarm, alarm.Statistic);
  const valueOf = ({ Expression, MetricStat }) =>
    Expression
      ? evaluate(Expression, (id) => valueOf(alarm.Metrics.find(({ Id }) => Id === id)))
      : read(MetricStat.Metric, MetricStat.Stat);
  return valueOf(alarm.Metrics.find(({ ReturnData }) => ReturnData !== false));
}

/** A metric's name and the start of the logical id or value in its first dimension, such as `Invocations of Api`. */
function label({ MetricName, Dimensions: [{ Value }] }) {
  const subject = Value.Ref?.replace(/(Function)?[\dA-F]{8}$/, '') ?? Value;
  return `${MetricName} of ${subject}`;
}

/** The names of the alarms that ring after `periods`, each of which has five minutes' sums by label. */
export function ringing(alarms, periods) {
  const breaches = (alarm, sums) =>
    watchedValue(alarm, (metric, statistic) => (statistic === 'Sum' ? (sums[label(metric)] ?? NaN) : NaN)) >=
    alarm.Threshold;
  return alarms
    .filter(({ Properties: alarm }) => {
      const latest = periods.slice(-alarm.EvaluationPeriods);
      return latest.length === alarm.EvaluationPeriods && latest.every((sums) => breaches(alarm, sums));
    })
    .map(({ id }) => /Alarm(\w+)[\dA-F]{8}$/.exec(id)[1]);
}
