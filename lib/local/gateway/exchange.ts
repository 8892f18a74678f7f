/** A request as CloudFront sends it on. Header names are in lower case. */
export interface OriginRequest {
  readonly method: string;
  /** As the viewer spelt it. */
  readonly path: string;
  readonly query: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Buffer;
}

export interface OriginResponse {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[]>>;
  readonly body: Buffer;
}

/** Never rejects: a failure is a 5xx. */
export type Origin = (request: OriginRequest) => Promise<OriginResponse>;

/** An answer that API Gateway or CloudFront makes by itself. */
export const gatewayResponse = (status: number, message: string): OriginResponse => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: Buffer.from(JSON.stringify({ message })),
});
