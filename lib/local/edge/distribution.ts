import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { posix } from 'node:path';
import type { BehaviourPlan, DistributionPlan } from '../blueprint.js';
import { systemClock, type Clock } from '../clock.js';
import { MAX_PAYLOAD_BYTES } from '../functions/payload-limit.js';
import { gatewayResponse, type Origin } from '../gateway/exchange.js';
import { readBody } from '../loopback.js';
import { EdgeCache, type EdgeResponse } from './cache.js';
import { compressFor } from './compression.js';
import { lineWriter, type Served } from './log-line.js';
import { pathMatcher } from './path-pattern.js';
import { reply } from './reply.js';
import { ViewerResponseFunction } from './viewer-function.js';
import { forwardedHeaders, parseViewer, type Viewer } from './viewer.js';

/** Where a behaviour's log lines go. */
export interface LineSink {
  /** Defined while the sink is full, and settles when it may have room. */
  readonly congestion: Promise<void> | undefined;
  write(line: string): void;
}

interface Behaviour extends BehaviourPlan {
  readonly matches: (path: string) => boolean;
  readonly onResponse?: ViewerResponseFunction;
  readonly logger?: { readonly sink: LineSink; readonly formatLine: (served: Served) => string };
}

const MAX_URL_BYTES = 8192;

const reject = (status: number, message: string): EdgeResponse => ({ response: gatewayResponse(status, message) });

const inLowerCase = (headers: Readonly<Record<string, string>>) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/** Stands in for the CloudFront distribution. */
export class Distribution {
  readonly cache: EdgeCache;
  private readonly behaviours: Behaviour[];
  private readonly originHeaders: Record<string, string>;

  constructor(
    plan: DistributionPlan,
    private readonly origin: Origin,
    findSink: (stream: string) => LineSink,
    private readonly clock: Clock = systemClock,
  ) {
    this.cache = new EdgeCache(plan, clock);
    this.originHeaders = inLowerCase(plan.originHeaders);
    this.behaviours = plan.behaviours.map(({ log, viewerResponseFunction: text, ...behaviour }) => ({
      ...behaviour,
      matches: pathMatcher(behaviour.pathPattern),
      onResponse: text ? new ViewerResponseFunction(text, behaviour.forwardedHeaders, clock) : undefined,
      logger: log && { sink: findSink(log.stream), formatLine: lineWriter(log.fields) },
    }));
  }

  async handle(request: IncomingMessage, to: ServerResponse): Promise<void> {
    const viewer = parseViewer(request);
    const requestId = randomUUID();
    // CloudFront chooses the behaviour by the normalised path. The cache and the origin get the raw one.
    const path = posix.normalize(viewer.path);
    const behaviour = this.behaviours.find(({ matches }) => matches(path));
    if (!behaviour) return void reply(to, reject(400, 'Bad Request'), requestId, this.clock.now());
    const { logger, onResponse } = behaviour;
    while (logger?.sink.congestion) await logger.sink.congestion;

    const { response: original, cachedAt } = await this.answer(viewer, behaviour, request);
    const shared = behaviour.compresses ? compressFor(viewer, original) : original;
    const { response = shared, logData, failure } = onResponse?.run(viewer, shared, requestId) ?? {};
    const time = this.clock.now();
    const hasLeft = request.socket.destroyed;
    const result = hasLeft ? 'Error' : reply(to, { response, cachedAt }, requestId, time);
    const status = hasLeft ? 0 : response.status;
    logger?.sink.write(logger.formatLine({ viewer, requestId, time, result: failure ?? result, status, logData }));
  }

  private async answer(viewer: Viewer, behaviour: Behaviour, request: IncomingMessage): Promise<EdgeResponse> {
    const { method, path, headers } = viewer;
    if (viewer.target.length > MAX_URL_BYTES) return reject(414, 'URI Too Long');
    if (behaviour.methods && !behaviour.methods.includes(method)) return reject(403, 'This method is not allowed.');
    const hasBody = 'transfer-encoding' in headers || Number(headers['content-length']) > 0;
    if (hasBody && method === 'GET') return reject(403, 'A GET request cannot have a body.');

    const ttl = !hasBody && (method === 'GET' || method === 'HEAD') ? behaviour.ttl : undefined;
    const fetch = async () => {
      // Lambda's limit on an event is reached before API Gateway's own.
      const body = hasBody ? await readBody(request, MAX_PAYLOAD_BYTES) : undefined;
      if (hasBody && !body) return gatewayResponse(413, 'Request Entity Too Large');
      const forwarded = Object.assign(forwardedHeaders(viewer, behaviour.forwardedHeaders), this.originHeaders);
      const query = behaviour.forwardsQuery ? viewer.query : '';
      return this.origin({ method, path, query, headers: forwarded, body });
    };
    if (!ttl) return { response: await fetch() };
    // CloudFront does not collapse requests whose cookies it forwards.
    const collapse = behaviour.forwardedHeaders !== 'all';
    return this.cache.fresh(path) ?? this.cache.fill({ path, method, ttl, collapse, fetch });
  }
}
