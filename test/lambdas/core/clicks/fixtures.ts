import { randomUUID } from 'node:crypto';
import { clickLogFields } from '../../../../lambdas/contract/click-log.js';
import { attributeClicks, readClickedLinks } from '../../../../lambdas/aggregate/attribution.js';
import { describeBatch } from '../../../../lambdas/aggregate/events.js';
import { parseQuestion } from '../../../../lambdas/api/stats-question.js';
import { parseBatch } from '../../../../lambdas/core/clicks/batch.js';
import { dayKey } from '../../../../lambdas/core/clicks/day-item.js';
import { DaySecret } from '../../../../lambdas/core/clicks/day-secret.js';
import { groupClicks } from '../../../../lambdas/core/clicks/groups.js';
import { findUncounted, mergeClicks } from '../../../../lambdas/core/clicks/merge.js';
import { ClickRecorder } from '../../../../lambdas/core/clicks/recorder.js';
import { Retention } from '../../../../lambdas/core/clicks/retention.js';
import { planSealing } from '../../../../lambdas/core/clicks/sealing.js';
import { ClickStats } from '../../../../lambdas/core/clicks/stats.js';
import { id } from '../../../support/link-id.js';

export const SALT = 'salt';
export const DAY = 86_400_000;

/** User agents, each with what it should be reported as. */
export const agents = {
  chrome: {
    text: 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/151.0.0.0 Safari/537.36',
    is: { browser: 'Chrome', system: 'Windows', device: 'desktop' },
  },
  iphone: {
    text: 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1',
    is: { browser: 'Safari', system: 'iOS', device: 'mobile' },
  },
  firefox: {
    text: 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
    is: { browser: 'Firefox', system: 'Linux', device: 'desktop' },
  },
  curl: { text: 'curl/8.11.1', is: 'bot' },
};

/** As CloudFront writes a value. */
export const logged = (value) =>
  value.replace(/[^!-~]|[<>"#%{}|\\^~[\]`']/gu, (character) =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&'),
  ) || '-';

export function line({
  time = Date.now(),
  address = '192.0.2.1',
  status = 302,
  method = 'GET',
  path = '/sale',
  id = randomUUID(),
  agent = agents.chrome.text,
  referrer = '',
  result = 'Hit',
  country = 'US',
  host = 'go.example.com',
  logData = '',
  fields = clickLogFields,
} = {}) {
  const values = {
    timestamp: (new Date(time).getTime() / 1000).toFixed(3),
    'c-ip': address,
    'sc-status': String(status),
    'cs-method': method,
    'cs-uri-stem': path,
    'x-edge-request-id': id,
    'cs-user-agent': agent,
    'cs-referer': referrer,
    'x-edge-result-type': result,
    'c-country': country,
    'cs-host': host,
    'viewer-response-log-data': logData,
  };
  return fields.map((field) => logged(values[field])).join('\t');
}

export const FIRST_SEQUENCE = 49_590_338_271_490_256_608_559_692_538_361_571_095_921_575_989_136_588_898n;

/** A function that turns lines into the shard's next record, as Lambda delivers it. */
export function shard(number = 0, { stream = 'clicks', first = FIRST_SEQUENCE, now = Date.now } = {}) {
  let sequence = first;
  return (...lines) => {
    const sequenceNumber = String(sequence++);
    return {
      eventID: `shardId-${String(number).padStart(12, '0')}:${sequenceNumber}`,
      eventSourceARN: `arn:aws:kinesis:us-east-1:111122223333:stream/${stream}`,
      kinesis: {
        sequenceNumber,
        approximateArrivalTimestamp: now() / 1000,
        data: Buffer.from(lines.map((text) => `${text}\n`).join('')).toString('base64'),
      },
    };
  };
}

const recorders = new WeakMap();

/** One invocation of the aggregator. `links` is the links table, or the owner of every link. */
export async function deliver(table, records, { now = Date.now, links = 'ann', ...settings } = {}) {
  const batch = parseBatch(records, SALT);
  const found = typeof links === 'string' ? ownedBy(links) : await readClickedLinks(links, batch.clicks);
  const clicks = attributeClicks(batch.clicks, found);
  const retention = new Retention({ retentionDays: 400, ...settings });
  // An instance of the function keeps its recorder.
  const recorder = recorders.get(table) ?? new ClickRecorder(table, { retention, salt: SALT }, now);
  recorders.set(table, recorder);
  await recorder.record(groupClicks(batch.shard, clicks));
  return describeBatch({ ...batch, firstSequence: records[0].kinesis.sequenceNumber, clicks, links: found });
}

function ownedBy(owner) {
  const link = { owner };
  return { get: () => link };
}

export const SECRET = { secret: Buffer.alloc(16, 7), ttl: 4e9 };

/** Merges and seals a batch into a map of items, with no table. `only` chooses the scopes. */
export function mergeInto(items, records, only = () => true) {
  const batch = parseBatch(records, SALT);
  const options = { salt: SALT, now: 1_930_608_000_000, ttl: 1_930_608_000 };
  const secrets = new Map();
  const toText = ({ code, period }) => `${code} ${period}`;
  for (const group of groupClicks(batch.shard, attributeClicks(batch.clicks, ownedBy('ann')))) {
    if (!only(group.scope)) continue;
    const key = toText(dayKey(group));
    if (!secrets.has(group.date)) secrets.set(group.date, new DaySecret({ ...SECRET, period: group.date }));
    const secret = secrets.get(group.date);
    let item = items.get(key);
    for (let left = findUncounted(group.clicks, item?.marks[group.checkpointName]); left.length > 0;) {
      if (item?.full) {
        const { page, steps, emptied } = planSealing(group, item, options.ttl, secret);
        items.set(toText(page), page);
        for (const step of steps) items.set(toText(step.key), step.apply(items.get(toText(step.key))));
        item = emptied;
      }
      const { next, taken } = mergeClicks(item, group, left, { ...options, secret });
      items.set(key, (item = next));
      left = left.slice(taken);
    }
  }
  return items;
}

/** Reads as the API does, from a query's fields. */
export function readStats(table, settings) {
  const stats = new ClickStats(table, settings);
  const ask = (query = {}) => parseQuestion(query);
  const toLink = (code) => ({ code: id(code).key, created_at: new Date().toISOString() });
  return {
    link: (code, query) => stats.summarise(toLink(code), ask(query)),
    owner: (owner, query, findEarly) => stats.summariseOwner(owner, ask(query), findEarly),
    /** Every page of the clicks of `{ owner }` or of a list of codes. */
    async list(whose, query, limit = 1000) {
      const subject = Array.isArray(whose) ? { links: whose.map(toLink) } : whose;
      const { range, filters } = ask(query);
      const clicks = [];
      for (let after; ;) {
        const page = await stats.list(subject, { ...range, filters, limit, after });
        clicks.push(...page.clicks);
        if (!(after = page.next)) return { ...range, clicks, complete_from: page.complete_from };
      }
    },
    async links(codes, query) {
      const { figures, clicks } = await stats.summariseLinks(codes.map(toLink), ask(query));
      const links = codes.map((name, at) => ({ name, clicks: clicks[at] }));
      return { ...figures, links };
    },
    totals: (code) => stats.readTotals(id(code)),
    lifetime: async (code) => (await stats.readTotals(id(code))).clicks,
    erase: (code, pass = 'first') => stats.erase(id(code), pass),
  };
}

/** The table, with each read of items, put and update passed through `around(method, call, ...args)`. */
export function intercepted(table, around) {
  const methods = ['get', 'getMany', 'put', 'update'].map((method) => [
    method,
    (...args) => around(method, () => table[method](...args), ...args),
  ]);
  return Object.assign(Object.create(table), Object.fromEntries(methods));
}

/** An item's size by the rules of DynamoDB's guide. */
export function itemBytes(item) {
  const defined = Object.entries(item).filter(([, value]) => value !== undefined);
  return defined.reduce((bytes, [name, value]) => bytes + Buffer.byteLength(name) + valueBytes(value), 0);
}

function valueBytes(value) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return Buffer.byteLength(value);
  if (typeof value === 'number') return Math.ceil(String(value).length / 2) + 1;
  if (typeof value === 'boolean' || value === null) return 1;
  if (Array.isArray(value)) return value.reduce((bytes, element) => bytes + 1 + valueBytes(element), 3);
  return 3 + Object.keys(value).length + itemBytes(value);
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
