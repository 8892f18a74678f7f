import pMap from 'p-map';
import { configDefaults } from '../../contract/config.js';
import type { LinkId } from '../codes/link-id.js';
import { fieldError } from '../platform/field-error.js';
import type { Table } from '../platform/table.js';
import { listClicks, type ListQuery } from './click-list.js';
import { ConversionStore } from './conversion-store.js';
import { QUARTER_MS } from './day-item.js';
import { eraseClicks, type ErasurePass } from './eraser.js';
import { matchFormerNames } from './filter.js';
import { FORMAT_1_PREFIX, type Format1Item } from './format-1.js';
import { MonthTotals } from './month-totals.js';
import { createOriginsReader } from './origins.js';
import { queryPeriods } from './query.js';
import { Answer, type Question } from './question.js';
import { Retention, type RetentionSettings } from './retention.js';
import { addFormat1 } from './scope-reader.js';
import { toOwnerScope } from './scope.js';
import { testSplit, type SplitLink } from './split-test.js';
import { readFormat1Days } from './stored-days.js';

/** Each link takes two queries at once. */
const LINK_CONCURRENCY = 20;

export interface LinkTotals {
  /** By people since the link was made, also on days whose details have expired. */
  readonly clicks: number;
  readonly lastClickedAt: string | null;
}

export const NO_CLICKS: LinkTotals = { clicks: 0, lastClickedAt: null };

/** What stats need of a link's item. */
export interface ClickedLink extends SplitLink {
  /** `LinkId.key`. */
  readonly code: string;
  readonly created_at: string;
}

/** Some links' clicks, or those that went to an owner. Without an owner, everyone's. */
export type Subject = { readonly links: readonly ClickedLink[] } | { readonly owner: string | undefined };

/** The keys of the links that were created before `time`, or undefined if they are too many. */
export type FindEarlyLinks = (time: number) => Promise<readonly string[] | undefined>;

export interface LinksOptions {
  /** How many names each breakdown lists, if not as many as in other reports. */
  readonly names?: number;
  /** Once this is aborted, no further links are read, and the result covers only the first ones. */
  readonly enough?: AbortSignal;
}

/** Reads and erases what the aggregator wrote. It imports none of the log parser, whose libraries are large. */
export class ClickStats {
  readonly conversions: ConversionStore;
  private readonly retention: Retention;
  private readonly readOrigins;

  constructor(
    private readonly table: Table,
    settings: RetentionSettings = configDefaults,
  ) {
    this.retention = new Retention(settings);
    this.conversions = new ConversionStore(table, this.retention);
    this.readOrigins = createOriginsReader(table);
  }

  async summarise(link: ClickedLink, question: Question) {
    const answer = await this.start({ links: [link] }, question, true, link);
    await (
      await answer.open(link.code)
    )();
    const figures = answer.summarise();
    const split_test = answer.isFiltered ? undefined : testSplit(link, answer.reports[0]);
    return { ...figures, unique_visitors: figures.unique_visitors ?? 0, ...(split_test && { split_test }) };
  }

  /** From a rollup, so that its cost does not depend on the number of links. Without an owner, everyone's. */
  async summariseOwner(owner: string | undefined, question: Question, findEarlyLinks?: FindEarlyLinks) {
    const answer = await this.start({ owner }, question, true);
    await (
      await answer.open(toOwnerScope(owner))
    )();
    await this.addFormat1Days(answer, findEarlyLinks);
    return { ...answer.summarise(), links: answer.reports[0].rankLinks() };
  }

  /** The links' figures together, and each one's clicks. Each link hashes visitors differently, so those are left out. */
  async summariseLinks(links: readonly ClickedLink[], question: Question, { names, enough }: LinksOptions = {}) {
    const answer = await this.start({ links }, question, false);
    const readings = [];
    do {
      const some = links.slice(readings.length, readings.length + LINK_CONCURRENCY);
      readings.push(...(await Promise.all(some.map(({ code }) => answer.open(code)))));
    } while (readings.length < links.length && !enough?.aborted);
    const clicks = await pMap(readings, (read) => read(), { concurrency: LINK_CONCURRENCY });
    return { figures: answer.summarise(names), clicks, conversions: answer.reports[0].countLinkConversions() };
  }

  /** A page of people's single clicks, the latest first. It may be short, or empty, and still not be the last. */
  async list(subject: Subject, query: ListQuery) {
    this.checkKeepsClicks([]);
    const scopes = 'links' in subject ? subject.links.map(({ code }) => code) : [toOwnerScope(subject.owner)];
    const only = 'links' in subject && subject.links.length === 1 ? subject.links[0] : undefined;
    const filters = query.filters && matchFormerNames(query.filters, only ?? {});
    const { completeFrom, ...page } = await listClicks(this.table, this.retention, scopes, { ...query, filters });
    const origins = 'links' in subject ? undefined : await this.readOrigins();
    const from = Math.max(completeFrom, await this.findExpiry(subject), origins?.mayHaveFormat1 ? origins.since : 0);
    return { ...page, complete_from: from > query.start ? new Date(from).toISOString() : null };
  }

  async readTotals(link: LinkId): Promise<LinkTotals> {
    const { clicks, last, lastDate } = await new MonthTotals(this.table).readLifetime(link.key);
    const time = last ?? (lastDate && (await this.findLastQuarter(link, lastDate)));
    return { clicks, lastClickedAt: time ? new Date(time).toISOString() : null };
  }

  /** Safe to repeat. */
  erase(link: LinkId, pass: ErasurePass): Promise<void> {
    return eraseClicks(this.table, link.key, pass);
  }

  private async start(subject: Subject, question: Question, countsVisitors: boolean, link?: ClickedLink) {
    const answer = new Answer(this.table, this.retention, question, countsVisitors, link);
    if (answer.isFiltered) this.checkKeepsClicks(Object.keys(question.filters ?? {}).slice(0, 1));
    const expiry = await this.findExpiry(subject);
    for (const report of answer.reports) report.lacksBefore(expiry);
    return answer;
  }

  private checkKeepsClicks(path: string[]): void {
    if (this.retention.keepsClicks) return;
    const message =
      'This service keeps no single clicks, so it cannot filter or list them. Its setting clickDetailDays is 0.';
    throw fieldError('invalid_request', { path, code: 'not_allowed', message });
  }

  /** The time before which the subject's counts have expired, or 0 if it is too young to have lost any. */
  private async findExpiry(subject: Subject): Promise<number> {
    const horizon = this.retention.getHorizon(Date.now());
    if ('links' in subject) return subject.links.some((link) => Date.parse(link.created_at) < horizon) ? horizon : 0;
    const { since, mayHaveFormat1 } = await this.readOrigins();
    return since < horizon || mayHaveFormat1 ? horizon : 0;
  }

  /** Format 1 has no rollups, so its clicks come from the links' own items. It has no rows either. */
  private async addFormat1Days(answer: Answer, findEarlyLinks: FindEarlyLinks | undefined): Promise<void> {
    const { since, format1End, mayHaveFormat1 } = await this.readOrigins();
    const reports = answer.reports.filter(({ range }) => range.start < format1End);
    if (!mayHaveFormat1 || reports.length === 0 || format1End < this.retention.getHorizon(Date.now())) return;
    const keys = answer.isFiltered ? undefined : await findEarlyLinks?.(format1End);
    for (const report of reports) {
      if (!keys) report.lacksBefore(since);
      const add = async (key: string) => {
        const items = await readFormat1Days(this.table, key, report.range);
        if (items.length > 0) report.creditLink(key, addFormat1(report, items));
      };
      await pMap(keys ?? [], add, { concurrency: 2 * LINK_CONCURRENCY });
    }
  }

  /** For a day in format 1. If its items have expired, the start of the day. */
  private async findLastQuarter(link: LinkId, date: string): Promise<number> {
    const period = FORMAT_1_PREFIX + date;
    const items = await queryPeriods<Format1Item>(this.table, link.key, [period, period]);
    const quarters = items.flatMap((item) => Object.keys(item.clicks).map(Number));
    return Date.parse(date) + Math.max(0, ...quarters) * QUARTER_MS;
  }
}
