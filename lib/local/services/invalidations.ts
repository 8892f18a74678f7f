import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../clock.js';
import type { EdgeCache } from '../edge/cache.js';
import { isTag } from '../edge/tags.js';
import { xml, type Reply } from './reply.js';

interface Invalidation {
  readonly id: string;
  readonly items: readonly string[];
  readonly createdAt: number;
}

const ITEMS_PER_SECOND = 150;
const WILDCARDS_PER_SECOND = 1;

const isWildcard = (item: string) => item.startsWith('/') && item.endsWith('*');
const isValid = (item: string) => (item.startsWith('#') ? isTag(item.slice(1)) : /^\/.{0,3999}$/.test(item));

const readElements = (document: string, name: string) =>
  Array.from(document.matchAll(new RegExp(`<${name}>(.*?)</${name}>`, 'g')), ([, text = '']) => text);

const error = (status: number, code: string) =>
  xml(status, `<ErrorResponse><Error><Code>${code}</Code></Error></ErrorResponse>`);

function present({ id, createdAt }: Invalidation): Reply {
  const time = `<CreateTime>${new Date(createdAt).toISOString()}</CreateTime>`;
  return xml(201, `<Invalidation><Id>${id}</Id><Status>Completed</Status>${time}</Invalidation>`);
}

/** Stands in for CloudFront's CreateInvalidation, with its quotas. All distributions share them, as the worse case. */
export class Invalidations {
  private readonly byReference = new LRUCache<string, Invalidation>({ max: 1000 });

  constructor(
    private readonly caches: ReadonlyMap<string, EdgeCache>,
    private readonly clock: Clock,
  ) {}

  create(distributionId: string, batch: string): Reply {
    const cache = this.caches.get(distributionId);
    if (!cache) return error(404, 'NoSuchDistribution');
    const items = readElements(batch, 'Path');
    const [reference] = readElements(batch, 'CallerReference');
    if (!batch.includes(`<Quantity>${items.length}</Quantity>`)) return error(400, 'InconsistentQuantities');
    if (!reference || items.length === 0 || !items.every(isValid)) return error(400, 'InvalidArgument');

    const earlier = this.byReference.get(reference);
    if (earlier) {
      return earlier.items.join() === items.join() ? present(earlier) : error(400, 'InvalidationBatchAlreadyExists');
    }
    const invalidation = { id: randomUUID(), items, createdAt: this.clock.now() };
    // AWS's guide gives the quotas but not their error. This is the one that the API reference has for a quota.
    if (this.exceedsQuota(invalidation)) return error(400, 'TooManyInvalidationsInProgress');
    this.byReference.set(reference, invalidation);
    for (const item of items) cache.invalidate(item);
    return present(invalidation);
  }

  private exceedsQuota(next: Invalidation): boolean {
    const recent = [...this.byReference.values(), next].filter(({ createdAt }) => next.createdAt - createdAt < 1000);
    const items = recent.flatMap(({ items }) => items);
    const wildcards = items.filter(isWildcard).length;
    return wildcards > WILDCARDS_PER_SECOND || items.length - wildcards > ITEMS_PER_SECOND;
  }
}
