import { createHmac } from 'node:crypto';
import { compileFunction } from 'node:vm';
import { CITY_HEADER } from '../../../lambdas/contract/edge-function.js';
import type { BehaviourPlan } from '../blueprint.js';
import { followClock, type Clock } from '../clock.js';
import { gatewayResponse, type OriginResponse } from '../gateway/exchange.js';
import { COUNTRY_HEADER, getCity, getCountry, type Viewer } from './viewer.js';

type Headers = Record<string, { value: string; multiValue?: { value: string }[] }>;
type Handler = (event: object) => { statusCode: number; headers: Headers };

export interface FunctionResult {
  readonly response: OriginResponse;
  /** What it gave to `cf.logCustomData`. */
  readonly logData?: string;
  readonly failure?: 'FunctionExecutionError' | 'FunctionValidationError';
}

const MAX_CODE_BYTES = 10_240;
const IMPORT = /^import cf from ['"]cloudfront['"];/m;
const DISALLOWED_HEADER = /[A-Z]|^(x-cache$|x-edge-|x-amz-cf-)/;
const INVALID_VALUE = /[^\t -~\x80-\xff]/;

/** The part of CloudFront's built-in modules that the function uses. */
function requireModule(name: string): object {
  if (name !== 'crypto') throw new Error(`Cannot find module "${name}".`);
  return { createHmac };
}

function toEventHeaders(headers: Readonly<Record<string, string | string[] | undefined>>): Headers {
  const converted: Headers = {};
  for (const [name, value] of Object.entries(headers)) {
    if (typeof value === 'string') converted[name] = { value };
    else if (value) converted[name] = { value: value[0] ?? '', multiValue: value.map((each) => ({ value: each })) };
  }
  return converted;
}

/** Undefined if CloudFront would not accept them. */
function fromEventHeaders(headers: Readonly<Partial<Headers>>): OriginResponse['headers'] | undefined {
  const converted: Record<string, string | string[]> = {};
  for (const [name, header] of Object.entries(headers)) {
    if (typeof header?.value !== 'string' || DISALLOWED_HEADER.test(name) || INVALID_VALUE.test(header.value))
      return undefined;
    converted[name] = header.multiValue?.map(({ value }) => value) ?? header.value;
  }
  return converted;
}

/** Runs a viewer-response function's text in this engine, which allows more syntax and time than CloudFront's. */
export class ViewerResponseFunction {
  private readonly handler: Handler;
  private readonly seesCountry: boolean;
  private readonly seesCity: boolean;
  private logData: string | undefined;

  constructor(text: string, forwardedHeaders: BehaviourPlan['forwardedHeaders'], clock: Clock) {
    if (Buffer.byteLength(text) > MAX_CODE_BYTES) throw new Error('A CloudFront Function may have 10 KB of code.');
    const load = compileFunction(`'use strict';${text.replace(IMPORT, '')}\nreturn handler;`, [
      'cf',
      'Date',
      'require',
    ]);
    const cf = { logCustomData: (data: string) => void (this.logData = data) };
    this.handler = (load as (...globals: object[]) => Handler)(cf, followClock(clock), requireModule);
    // CloudFront adds its own headers only if a policy names them.
    this.seesCountry = forwardedHeaders === 'all' || forwardedHeaders.includes(COUNTRY_HEADER);
    this.seesCity = forwardedHeaders === 'all' || forwardedHeaders.includes(CITY_HEADER);
  }

  run(viewer: Viewer, response: OriginResponse, requestId: string): FunctionResult {
    if (response.status >= 400) return { response };
    this.logData = undefined;
    const country = this.seesCountry ? getCountry(viewer) : undefined;
    const city = this.seesCity ? getCity(viewer) : undefined;
    try {
      const { statusCode, headers } = this.handler({
        version: '1.0',
        context: { requestId },
        viewer: { ip: viewer.address },
        request: {
          method: viewer.method,
          uri: viewer.path,
          headers: toEventHeaders({ ...viewer.headers, [COUNTRY_HEADER]: country, [CITY_HEADER]: city }),
          rawQueryString: () => (viewer.target.includes('?') ? viewer.query : undefined),
        },
        response: { statusCode: response.status, headers: toEventHeaders(response.headers) },
      });
      const converted = fromEventHeaders(headers);
      if (!converted) return { response: gatewayResponse(502, 'Bad Gateway'), failure: 'FunctionValidationError' };
      return { response: { status: statusCode, headers: converted, body: response.body }, logData: this.logData };
    } catch {
      return { response: gatewayResponse(503, 'Service Unavailable'), failure: 'FunctionExecutionError' };
    }
  }
}
