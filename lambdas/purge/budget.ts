import pMap from 'p-map';
import { expireIn } from '../contract/tables.js';
import { DAY_SECONDS, HOUR_MS } from '../contract/time.js';
import { RateLimiter } from '../core/access/rate-limiter.js';
import type { Table } from '../core/platform/table.js';
import { logger } from '../core/platform/telemetry.js';
import { withTimeout } from '../core/platform/timeout.js';
import type { Purge } from './message.js';

const TAKEDOWNS_PER_HOUR = 100;
/** For each instance, while the database is down. */
const UNRECORDED_PER_HOUR = 100;
/** As long as a message can wait in the dead-letter queue. */
const RECORD_SECONDS = 14 * DAY_SECONDS;
const DATABASE_MS = 2000;
const CONCURRENCY = 10;

/** `paid`: the link may be purged by itself. `done`: it has been, since the change. `refused`: the budget is spent. */
type Charge = 'paid' | 'done' | 'refused';

const toKey = ({ change }: Purge) => ({ pk: `purge#${change}`, sk: 'purge' });

/**
 * The hourly budgets for purging single links: one that owners share, and one for takedowns. A change is recorded when
 * it is charged, so a redelivered message or a request that changed nothing is not charged again.
 */
export class PurgeBudget {
  private readonly limiter: RateLimiter;
  private unrecorded = { hour: 0, count: 0 };

  constructor(
    private readonly control: Table,
    private readonly editsPerHour: number,
  ) {
    this.limiter = new RateLimiter(control);
  }

  /** Never fails, because a database outage must not hold up a purge. */
  async charge(purges: readonly Purge[]): Promise<Record<Charge, Purge[]>> {
    const charges: Record<Charge, Purge[]> = { paid: [], done: [], refused: [] };
    let isDown = false;
    const chargeOne = async (purge: Purge): Promise<Charge> => {
      try {
        if (!isDown) return await withTimeout(DATABASE_MS, () => this.chargeRecorded(purge));
      } catch (error) {
        logger.warn('The purge budget could not be checked', { error });
        isDown = true;
      }
      return this.chargeUnrecorded();
    };
    await pMap(purges, async (purge) => charges[await chargeOne(purge)].push(purge), { concurrency: CONCURRENCY });
    return charges;
  }

  /** Never fails. A change that is not recorded is at worst purged again. */
  async recordDone(purges: readonly Purge[]): Promise<void> {
    const recordOne = (purge: Purge) => withTimeout(DATABASE_MS, () => this.record(purge, 'done'));
    await pMap(purges, recordOne, { concurrency: CONCURRENCY }).catch((error: unknown) =>
      logger.warn('A purge could not be recorded', { error }),
    );
  }

  private async chargeRecorded(purge: Purge): Promise<Charge> {
    const earlier = await this.control.get<{ state: Charge }>(toKey(purge));
    if (earlier) return earlier.state;
    const wait = await (purge.takedown
      ? this.limiter.take('takedown-purges', TAKEDOWNS_PER_HOUR)
      : this.limiter.take('purges', this.editsPerHour));
    if (wait > 0) return 'refused';
    await this.record(purge, 'paid');
    return 'paid';
  }

  private chargeUnrecorded(): Charge {
    const hour = Math.floor(Date.now() / HOUR_MS);
    if (hour !== this.unrecorded.hour) this.unrecorded = { hour, count: 0 };
    return this.unrecorded.count++ < UNRECORDED_PER_HOUR ? 'paid' : 'refused';
  }

  private async record(purge: Purge, state: Charge): Promise<void> {
    await this.control.put({ ...toKey(purge), state, ttl: expireIn(RECORD_SECONDS) });
  }
}
