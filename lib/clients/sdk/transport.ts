import { tryParseJson } from './text.js';

export interface HttpRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** Whether sending it twice does the work only once, so that it may be retried when its outcome is unknown. */
  readonly isIdempotent: boolean;
}

export interface HttpResponse {
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Sends a request, and resolves with the whole response whatever its status. Node and the browser each have one. */
export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

/** Undefined if the body is not JSON. */
export const tryParseBody = ({ bytes }: HttpResponse): unknown => tryParseJson(new TextDecoder().decode(bytes));
