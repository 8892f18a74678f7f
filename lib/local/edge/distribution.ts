import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { BehaviourPlan, DistributionPlan } from '../blueprint.js';
import { systemClock, type Clock } from '../clock.js';
import { gatewayResponse, type Origin } from '../gateway/exchange.js';
import { MAX_BODY_BYTES } from '../gateway/http-api.js';
import { readBody } from '../loopback.js';
import { EdgeCache, type EdgeResponse } from './cache.js';
import { compressFor } from './compression.js';
import { lineWriter, type Served } from './log-line.js';
import { normalised, pathMatcher } from './path-pattern.js';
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

const inLowerCase = (headers: Readonly<Record<string, string>> = {}) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/** Stands in for the CloudFront distribution. */
export class Distribution {
  readonly cache: EdgeCache;
  private readonly behaviours: Behaviour[];
  private readonly originHeaders: Record<string, string>;
  private readonly idPrefix = randomBytes(12).toString('base64url');
  private requests = 0;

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
      responseHeaders: behaviour.responseHeaders && inLowerCase(behaviour.responseHeaders),
      matches: pathMatcher(behaviour.pathPattern),
      onResponse: text ? new ViewerResponseFunction(text, behaviour.forwardedHeaders, clock) : undefined,
      logger: log && { sink: findSink(log.stream), formatLine: lineWriter(log.fields) },
    }));
  }

  /** A cache hit is answered at once, with no promise. */
  handle(request: IncomingMessage, response: ServerResponse): Promise<void> | undefined {
    const viewer = parseViewer(request);
    const path = normalised(viewer.path);
    const behaviour = this.behaviours.find(({ matches }) => matches(path));
    if (!behaviour) {
      reply(response, reject(400, 'Bad Request'), this.nextRequestId(), this.clock.now());
      return undefined;
    }
    const congestion = behaviour.logger?.sink.congestion;
    if (congestion) return congestion.then(() => this.handle(request, response));
    const answer = this.answer(viewer, behaviour, request);
    if (answer instanceof Promise) return answer.then((settled) => this.send(viewer, behaviour, settled, response));
    this.send(viewer, behaviour, answer, response);
    return undefined;
  }

  private nextRequestId(): string {
    return this.idPrefix + (this.requests++).toString(36);
  }

  private send(
    viewer: Viewer,
    behaviour: Behaviour,
    { response: original, cachedAt }: EdgeResponse,
    to: ServerResponse,
  ): void {
    const { logger, onResponse, responseHeaders } = behaviour;
    const shared = behaviour.compresses ? compressFor(viewer, original) : original;
    const { response = shared, logData, failure } = onResponse?.run(viewer, shared) ?? {};
    const [requestId, time] = [this.nextRequestId(), this.clock.now()];
    const hasLeft = to.req.socket.destroyed;
    const result = hasLeft ? 'Error' : reply(to, { response, cachedAt }, requestId, time, responseHeaders);
    const status = hasLeft ? 0 : response.status;
    logger?.sink.write(logger.formatLine({ viewer, requestId, time, result: failure ?? result, status, logData }));
  }

  private answer(viewer: Viewer, behaviour: Behaviour, request: IncomingMessage): EdgeResponse | Promise<EdgeResponse> {
    const { method, path, headers } = viewer;
    if (viewer.target.length > MAX_URL_BYTES) return reject(414, 'URI Too Long');
    if (behaviour.methods && !behaviour.methods.includes(method)) return reject(403, 'This method is not allowed.');
    const hasBody = 'transfer-encoding' in headers || Number(headers['content-length']) > 0;
    if (hasBody && method === 'GET') return reject(403, 'A GET request cannot have a body.');

    const ttl = !hasBody && (method === 'GET' || method === 'HEAD') ? behaviour.ttl : undefined;
    const hit = ttl && this.cache.fresh(path);
    if (hit) return hit;

    const fetch = async () => {
      const body = hasBody ? await readBody(request, MAX_BODY_BYTES) : undefined;
      if (hasBody && !body) return gatewayResponse(413, 'Request Entity Too Large');
      const forwarded = Object.assign(forwardedHeaders(viewer, behaviour.forwardedHeaders), this.originHeaders);
      return this.origin({
        method,
        path,
        query: behaviour.forwardsQuery ? viewer.query : '',
        headers: forwarded,
        body,
      });
    };
    if (!ttl) return fetch().then((response) => ({ response }));
    // CloudFront does not collapse requests whose cookies it forwards.
    const collapse = behaviour.forwardedHeaders !== 'all';
    return this.cache.fill({ path, method, ttl, collapse, fetch });
  }
}
