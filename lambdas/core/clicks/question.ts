import { clickLimits, type ClickFilters } from '../../contract/click-filters.js';
import type { Figures } from '../../contract/stats-report.js';
import type { VariantHistory } from '../../contract/variant-history.js';
import { fieldError } from '../platform/field-error.js';
import type { Table } from '../platform/table.js';
import { createFilter, hasFilters, matchFormerNames } from './filter.js';
import { findRangeBefore, findSameMoment, type Range } from './range.js';
import { Report } from './report.js';
import type { Retention } from './retention.js';
import { RowSource } from './row-source.js';
import { ScopeReader } from './scope-reader.js';

export interface Question {
  readonly range: Range;
  readonly filters?: ClickFilters;
  /** Asks for the range before too, as it compares at this time. */
  readonly compareAt?: number;
}

/** Adds a scope's clicks to the reports, and returns those of the range that was asked for. */
type Reading = () => Promise<number>;

/** The answer to a question about one or more scopes. All are opened before any is read, so that a refusal is quick. */
export class Answer {
  /** The range's report, and then that of the range before if it was asked for. */
  readonly reports: readonly [Report, ...Report[]];
  readonly isFiltered: boolean;
  private readonly filters: ClickFilters;
  private rows = 0;

  constructor(
    private readonly table: Table,
    private readonly retention: Retention,
    private readonly question: Question,
    countsVisitors: boolean,
    history: VariantHistory = {},
  ) {
    const { range, compareAt, filters = {} } = question;
    const before = compareAt === undefined ? [] : [new Report(findRangeBefore(range), countsVisitors, history)];
    this.reports = [new Report(range, countsVisitors, history), ...before];
    this.isFiltered = hasFilters(filters);
    this.filters = matchFormerNames(filters, history);
    if (Object.keys(filters).some((name) => name !== 'variant'))
      for (const report of this.reports) report.conversions = undefined;
  }

  /** Without filters there is nothing to refuse, so it reads the scope at once. */
  async open(scope: string): Promise<Reading> {
    if (!this.isFiltered) {
      const [clicks = 0] = await Promise.all(
        this.reports.map((report) => new ScopeReader(this.table, scope, report).read()),
      );
      return () => Promise.resolve(clicks);
    }
    const readings = await Promise.all(this.reports.map((report) => this.openRows(scope, report)));
    return async () => (await Promise.all(readings.map((read) => read())))[0] ?? 0;
  }

  summarise(mostNames?: number): Figures & { unique_visitors: number | null } {
    const [report, earlier] = this.reports;
    const { range, filters, compareAt = 0 } = this.question;
    const figures = {
      ...report.summarise(mostNames),
      unique_visitors: report.countVisitors(),
      ...(this.isFiltered && { filters }),
    };
    if (!earlier) return figures;
    const { from, to, complete_from, total_clicks, bot_clicks, qr_clicks, conversions, revenue } = earlier.summarise(0);
    const until = findSameMoment(range, compareAt);
    const previous = {
      ...{ from, to, complete_from, total_clicks, bot_clicks, qr_clicks, conversions, revenue },
      unique_visitors: earlier.countVisitors(),
      comparable_clicks: earlier.countClicks(earlier.range.start, until ?? earlier.range.end),
      comparable_until: until === undefined ? null : new Date(until).toISOString(),
    };
    return { ...figures, previous };
  }

  private async openRows(scope: string, report: Report): Promise<Reading> {
    const source = await RowSource.open(this.table, scope, report.range, this.retention);
    this.rows += source.size;
    if (this.rows > clickLimits.filteredRows) throw tooManyRows(this.reports.length > 1);
    report.lacksBefore(source.completeFrom);
    // Conversions outlast single clicks, and a rate must not set them against fewer clicks than there were.
    if (source.completeFrom > 0) report.conversions = undefined;
    report.addConversions(source.conversions.filter(({ variant }) => this.filters.variant?.includes(variant)));
    return async () => {
      const filter = createFilter(this.filters);
      let clicks = 0;
      for await (const { date, rows } of source.readAll()) clicks += report.addRows(date, rows, filter(rows));
      return clicks;
    };
  }
}

function tooManyRows(isCompared: boolean) {
  const maximum = clickLimits.filteredRows;
  const period = isCompared ? 'This period and the one before have' : 'This period has';
  const message = `${period} more than ${maximum.toLocaleString('en-US')} clicks, which is too many to filter. Choose a shorter period, or query the export with Athena.`;
  return fieldError('invalid_request', { path: ['from'], code: 'too_many', maximum, message });
}
