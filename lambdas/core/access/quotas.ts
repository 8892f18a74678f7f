import type { Config } from '../../contract/config.js';
import { limits } from '../../contract/limits.js';
import { rateLimited } from '../platform/api-error.js';
import { digest } from '../platform/tokens.js';
import type { Caller } from './caller.js';
import type { RateLimiter } from './rate-limiter.js';

/** The API's rate limits. Each method takes one token, or throws a 429. */
export class Quotas {
  constructor(
    private readonly limiter: RateLimiter,
    private readonly limits: Pick<Config, 'anonymousCreatesPerHour' | 'reportsPerHour'>,
    /** Hashed with an address, so that a bucket's name does not reveal it. */
    private readonly salt: string,
  ) {}

  /** The key's own limit comes first, so that a script which is past it does not use up its person's. */
  async chargeCreate({ keyId, createsPerHour, person, personCreatesPerHour }: Caller): Promise<void> {
    if (createsPerHour !== undefined && createsPerHour !== personCreatesPerHour) {
      await this.spend(`key#${keyId}`, createsPerHour, 'creates an hour for this key');
    }
    if (personCreatesPerHour !== undefined) {
      await this.spend(`person#${digest(person)}`, personCreatesPerHour, 'creates an hour for you and your keys');
    }
  }

  chargeNewKey(person: string): Promise<void> {
    return this.spend(`new-keys#${digest(person)}`, limits.personalKeysPerHour, 'new keys an hour');
  }

  chargeAnonymousCreate(network: string): Promise<void> {
    const bucket = `create#${digest(this.salt, network)}`;
    return this.spend(bucket, this.limits.anonymousCreatesPerHour, 'creates an hour without a key');
  }

  chargeReport(network: string): Promise<void> {
    return this.spend(`report#${digest(this.salt, network)}`, this.limits.reportsPerHour, 'reports an hour');
  }

  private async spend(bucket: string, perHour: number, what: string): Promise<void> {
    const wait = await this.limiter.take(bucket, perHour);
    if (wait > 0) throw rateLimited(`${perHour} ${what}`, wait);
  }
}
