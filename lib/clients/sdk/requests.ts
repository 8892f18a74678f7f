import { describeEmptyFilter, isEmptyFilter } from '../../../lambdas/contract/filters.js';
import { ApiResponseError, InputError, tryParseErrorBody, UnavailableError } from './errors.js';
import { loadAllPages, type Page } from './paging.js';
import { tryParseBody, type HttpResponse, type Transport } from './transport.js';

export interface Service {
  readonly origin: string;
  readonly key?: string;
}

interface RequestOptions {
  /** A parameter that is undefined or empty is left out, but an empty filter is an `InputError`. */
  readonly query?: object;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
  /** @default true */
  readonly isIdempotent?: boolean;
}

/** Sends requests to paths under `/v1`, and turns every answer but a success into an error. */
export class Requests {
  constructor(
    readonly service: Service,
    private readonly transport: Transport,
  ) {}

  protected get<Body>(path: string, query?: object): Promise<Body> {
    return this.json('GET', path, { query });
  }

  /** A list that takes a cursor but no limit, as one page. `name` is the member that holds its items. */
  protected async getAllPages<List extends Page>(path: string, name: keyof List, query = {}): Promise<List> {
    const pages = await loadAllPages(({ cursor }) => this.get<List>(path, { ...query, cursor }));
    return { ...(pages.at(-1) as List), [name]: pages.flatMap((page) => page[name]) };
  }

  protected async download(path: string, query: object): Promise<Blob> {
    const { bytes, headers } = await this.send('GET', path, { query });
    return new Blob([bytes], { type: headers['content-type'] });
  }

  /** For an operation that answers with no body. */
  protected async run(method: string, path: string, query?: object): Promise<void> {
    await this.send(method, path, { query });
  }

  protected async json<Body>(method: string, path: string, options?: RequestOptions): Promise<Body> {
    return this.parseBody(await this.send(method, path, options)) as Body;
  }

  protected async send(method: string, path: string, options: RequestOptions = {}): Promise<HttpResponse> {
    const { query = {}, body, headers, isIdempotent = true } = options;
    const { origin, key } = this.service;
    const url = new URL(`${origin}/v1${path}`);
    for (const [name, value] of Object.entries(query) as [
      string,
      string | number | boolean | readonly string[] | undefined,
    ][]) {
      if (value === undefined) continue;
      if (typeof value === 'object') {
        for (const each of value) url.searchParams.append(name, each);
        continue;
      }
      if (isEmptyFilter(name, String(value))) throw new InputError(describeEmptyFilter(name));
      if (value !== '') url.searchParams.set(name, String(value));
    }
    const response = await this.transport({
      method,
      url,
      isIdempotent,
      body: body && JSON.stringify(body),
      headers: {
        accept: 'application/json',
        ...(key !== undefined && { authorization: `Bearer ${key}` }),
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    if (response.status < 300) return response;
    const errorBody = tryParseErrorBody(response);
    throw errorBody ? new ApiResponseError(origin, response.status, errorBody) : this.unexpectedResponse(response);
  }

  protected parseBody(response: HttpResponse): object {
    const body = tryParseBody(response);
    if (typeof body !== 'object' || body === null) throw this.unexpectedResponse(response);
    return body;
  }

  private unexpectedResponse({ status, headers }: HttpResponse): UnavailableError {
    const moved = headers.location ? `, pointing to ${headers.location}` : '';
    const what = `${this.service.origin} answered ${status}${moved}, and not as Shortlink's API does.`;
    return new UnavailableError(`${what} Check the address.`);
  }
}
