// Whether the sides of a split differ by more than chance. docs/conversions.md states the method.
import type { SplitSide, SplitTest } from '../../contract/conversions.js';
import type { SplitVariant } from '../../contract/rules.js';
import type { VariantHistory } from '../../contract/variant-history.js';
import { tallyConversions } from './conversion-tally.js';
import type { Report } from './report.js';

const SIGNIFICANCE_LEVEL = 0.05;

/** The usual condition of the z-test: with equal rates, each side would expect this many to convert, and as many not to. */
const MIN_EXPECTED = 5;

type Trial = Pick<SplitSide, 'variant' | 'clicks' | 'converted_clicks'>;

/** The chance that a standard normal value is further than `z` from 0, to within 1.5e-7 (Abramowitz and Stegun, 7.1.26). */
function computeTails(z: number): number {
  const x = Math.abs(z) / Math.SQRT2;
  const t = 1 / (1 + 0.3275911 * x);
  const coefficients = [0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429];
  return coefficients.reduceRight((total, coefficient) => (total + coefficient) * t, 0) * Math.exp(-x * x);
}

const countSuccesses = ({ clicks, converted_clicks }: Trial): number => Math.min(converted_clicks, clicks);
const getRate = (trial: Trial): number => (trial.clicks > 0 ? countSuccesses(trial) / trial.clicks : 0);

/** The p-value of a two-sided, pooled z-test of two proportions. Undefined if there are too few for it. */
function compare(a: Trial, b: Trial): number | undefined {
  const pooled = (countSuccesses(a) + countSuccesses(b)) / (a.clicks + b.clicks);
  if (!(Math.min(a.clicks, b.clicks) * Math.min(pooled, 1 - pooled) >= MIN_EXPECTED)) return undefined;
  return computeTails((getRate(a) - getRate(b)) / Math.sqrt(pooled * (1 - pooled) * (1 / a.clicks + 1 / b.clicks)));
}

/** The side with the best rate must beat every other. Bonferroni's correction allows for there being several. */
export function judgeSplit(sides: readonly Trial[]): Pick<SplitTest, 'result' | 'leader' | 'p_value'> {
  const [best, ...others] = sides.toSorted((a, b) => getRate(b) - getRate(a));
  const leader = best && others[0] && getRate(best) > getRate(others[0]) ? best.variant : null;
  const values = best ? others.flatMap((other) => compare(best, other) ?? []) : [];
  if (values.length === 0 || values.length < others.length) return { result: 'too_few', leader, p_value: null };
  const p_value = Math.min(Math.max(...values) * others.length, 1);
  return { result: p_value < SIGNIFICANCE_LEVEL ? 'significant' : 'not_significant', leader, p_value };
}

export interface SplitLink extends VariantHistory {
  readonly split?: readonly SplitVariant[];
  readonly track_conversions?: boolean;
}

/** Undefined for a link that has no split, or no conversions to judge it by. */
export function testSplit(link: SplitLink, report: Report): SplitTest | undefined {
  const { split, former_variants = [], split_changed_at } = link;
  const { conversions, range } = report;
  if (!split || !conversions || (!link.track_conversions && conversions.length === 0)) return undefined;
  const variants = split.map(({ name }): SplitSide => {
    const clicks = report.countVariantClicks(name);
    const own = conversions.filter(({ variant }) => variant === name);
    const former_names = former_variants.filter(({ to }) => to === name).map(({ from }) => from);
    return { variant: name, former_names, clicks, ...tallyConversions(own, clicks) };
  });
  if (split_changed_at && report.countClicks(range.start, Date.parse(split_changed_at)) > 0)
    return { variants, result: 'changed', leader: null, p_value: null, changed_at: split_changed_at };
  // A side that is switched off and got no visitors is not in the test.
  const tested = variants.filter(({ clicks }, at) => clicks > 0 || split[at]?.weight !== 0);
  return { variants, ...judgeSplit(tested), changed_at: null };
}
