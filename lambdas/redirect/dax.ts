import type { DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import type { LinkId } from '../core/codes/link-id.js';
import type { LinkItem } from '../core/links/link.js';
import { countMetric, logger } from '../core/platform/telemetry.js';
import { withTimeout } from '../core/platform/timeout.js';

type Credentials = DynamoDBClientConfig['credentials'];

type DaxRead = (id: LinkId) => Promise<LinkItem | undefined>;

const DEADLINE_MS = 100;
const FAILURES_TO_OPEN = 3;
const PROBE_EVERY_MS = 5000;

/** The real client, loaded only when there is a cluster. */
export async function connectDax(endpoint: string, TableName: string, credentials: Credentials): Promise<DaxRead> {
  // A CommonJS package in a chunk of its own has only a default export, whatever its types say.
  const { DaxDocument } = (await import('@amazon-dax-sdk/lib-dax')).default;
  // These limit the client's own work. They are longer than our timeout, because short ones cause reconnection storms.
  const client = new DaxDocument({
    endpoint,
    credentials,
    maxRetries: 0,
    maxRetryDelay: 50,
    connectTimeout: 1000,
    requestTimeout: 1000,
  });
  return async (id) => (await client.get({ TableName, Key: { code: id.key } })).Item as LinkItem | undefined;
}

/** DAX behind a timeout and a circuit breaker. A failure costs a read from DynamoDB, and never fails a redirect. */
export class GuardedDax {
  private failures = 0;
  private triedAt = 0;

  constructor(private readonly read: DaxRead) {}

  /** Undefined if DAX has no item or did not answer. DAX caches "not found", so ask DynamoDB in both cases. */
  async find(id: LinkId): Promise<LinkItem | undefined> {
    const open = this.failures >= FAILURES_TO_OPEN;
    // A probe runs beside the read from DynamoDB, so no visitor waits for it.
    if (open && Date.now() - this.triedAt >= PROBE_EVERY_MS) void this.attempt(id);
    const answer = open ? undefined : await this.attempt(id);
    if (!answer) countMetric('DaxFallback');
    return answer?.item;
  }

  private async attempt(id: LinkId): Promise<{ item: LinkItem | undefined } | undefined> {
    this.triedAt = Date.now();
    try {
      const item = await withTimeout(DEADLINE_MS, () => this.read(id));
      this.failures = 0;
      return { item };
    } catch (error) {
      if (++this.failures === FAILURES_TO_OPEN) logger.warn('DAX is failing; reading from DynamoDB', { error });
      return undefined;
    }
  }
}
