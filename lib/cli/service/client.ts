import { setMaxListeners } from 'node:events';
import { CommandError } from '../../terminal/errors.js';
import { Patience, type Setback } from './patience.js';
import { errorBodyOf, jsonOf, Refused } from './refused.js';
import { exchange, type Answer, type Outgoing } from './transport.js';

export interface Service {
  readonly origin: string;
  readonly key?: string;
}

interface Call {
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  /** Sending it twice could do the work twice, so only a 429, which did nothing, is tried again. */
  readonly once?: boolean;
}

const OUTAGES = [502, 503, 504];
const DROPPED = ['ECONNRESET', 'EPIPE'];

/** The HTTP API, with rate limits and outages waited out. */
export class Client {
  private reached = false;
  private readonly closing = new AbortController();

  constructor(
    readonly service: Service,
    private readonly maxWait?: number,
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  async json<Result>(method: string, path: string, call?: Call): Promise<Result> {
    return this.bodyOf(await this.send(method, path, call)) as Result;
  }

  bodyOf(answer: Answer): object {
    const body = jsonOf(answer);
    if (typeof body !== 'object' || body === null) throw this.stranger(answer);
    return body;
  }

  /** A successful answer from `/v1`. Anything else is thrown. */
  async send(method: string, path: string, { query = {}, body, headers, once }: Call = {}): Promise<Answer> {
    const { origin, key } = this.service;
    const url = new URL(`${origin}/v1${path}`);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const outgoing = {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        accept: 'application/json',
        'user-agent': 'shortlink-cli',
        ...(key !== undefined && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    };
    const answer = await this.persist(url, outgoing, once);
    if (answer.status < 300) return answer;
    const refusal = errorBodyOf(answer);
    if (!refusal) throw this.stranger(answer);
    const hint = answer.status === 401 ? ` The command reads its key for ${origin} from SHORTLINK_KEY.` : '';
    throw new Refused(answer.status, { ...refusal, message: refusal.message + hint });
  }

  /** What a visitor gets for `code`. It carries no key. A HEAD is not a click; a GET is, so it is sent only once. */
  visit(method: 'GET' | 'HEAD', code: string, userAgent = 'shortlink-cli'): Promise<Answer> {
    const url = new URL(`${this.service.origin}/${code}`);
    return this.persist(url, { method, headers: { 'user-agent': userAgent } }, method === 'GET');
  }

  patience(): Patience {
    return new Patience(this.maxWait, this.closing.signal);
  }

  /** Ends all waiting, and sends nothing more. */
  close(): void {
    this.closing.abort();
  }

  private async persist(url: URL, outgoing: Outgoing, once = false): Promise<Answer> {
    const patience = this.patience();
    for (;;) {
      this.closing.signal.throwIfAborted();
      const result = await this.attempt(url, outgoing);
      if ('status' in result) return result;
      if (once && !result.limited) {
        const doubt = 'The request may have taken effect, so it was not sent again. Check before you repeat it.';
        throw new CommandError(`${result.reason} ${doubt}`, 'unavailable');
      }
      await patience.wait(result);
    }
  }

  private async attempt(url: URL, outgoing: Outgoing): Promise<Answer | Setback> {
    try {
      const answer = await exchange(url, outgoing);
      this.reached = true;
      const limited = answer.status === 429;
      if (!limited && !OUTAGES.includes(answer.status)) return answer;
      const reason = errorBodyOf(answer)?.message ?? `${url.origin} answered ${answer.status}.`;
      return { limited, reason, retryAfter: answer.headers['retry-after'] };
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      const reason = `Cannot reach ${url.origin}: ${message || code}.`;
      // An address that has never answered is more likely wrong than down.
      if (!this.reached && !DROPPED.includes(code)) throw new CommandError(reason, 'unavailable');
      return { limited: false, reason };
    }
  }

  private stranger({ status, headers }: Answer): CommandError {
    const moved = headers.location ? `, pointing to ${headers.location}` : '';
    const what = `${this.service.origin} answered ${status}${moved}, and not as Shortlink's API does.`;
    return new CommandError(`${what} Check the address.`, 'unavailable');
  }
}
