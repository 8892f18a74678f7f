import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { close, listen } from '../../lib/local/loopback.js';

const SERVICES = { DynamoDB: 'dynamodb', Kinesis: 'kinesis', AmazonSQS: 'sqs', secretsmanager: 'secretsmanager' };

function describeCall(caller, request, body) {
  const [, prefix, action] = /^([a-z]+)\w*\.(\w+)$/i.exec(request.headers['x-amz-target'] ?? '') ?? [];
  if (action) return { caller, service: SERVICES[prefix], action, input: JSON.parse(body.toString() || '{}') };
  if (request.method === 'PUT') {
    const [, Bucket, key] = /^\/([^/]+)\/([^?]*)/.exec(request.url);
    return { caller, service: 's3', action: 'PutObject', input: { Bucket, Key: decodeURIComponent(key) } };
  }
  const [, DistributionId] = /\/distribution\/([^/]+)\/invalidation$/.exec(request.url) ?? [];
  const name = DistributionId && request.method === 'POST' ? 'CreateInvalidation' : `${request.method} ${request.url}`;
  const paths = Array.from(body.toString().matchAll(/<Path>(.*?)<\/Path>/g), ([, path]) => path);
  return { caller, service: 'cloudfront', action: name, input: { DistributionId, paths } };
}

function refuse(response, { service }, { status = 400, type }) {
  const error = `<Error><Code>${type}</Code></Error>`;
  const xml = { s3: error, cloudfront: `<ErrorResponse>${error}</ErrorResponse>` }[service];
  const [contentType, body] = xml
    ? ['text/xml', xml]
    : ['application/x-amz-json-1.0', JSON.stringify({ __type: type, message: 'Refused by the test.' })];
  response.writeHead(status, { 'content-type': contentType }).end(body);
}

/**
 * A proxy on loopback between one caller and all of its `endpoints`. `intercept({ caller, service, action, input })`
 * may take its time, and gives nothing to let the call pass, `{ status, type }` to refuse it, `'reset'` to hang up, or
 * `'lose-answer'` to hang up once the call has taken effect.
 */
export async function startAwsProxy(caller, endpoints, intercept) {
  const agent = new http.Agent({ keepAlive: true });
  const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => {
    relay(request, response).catch(() => response.destroy());
  });

  async function relay(request, response) {
    const body = await buffer(request);
    const call = describeCall(caller, request, body);
    const verdict = await intercept(call);
    if (verdict === 'reset') return response.destroy();
    if (verdict && verdict !== 'lose-answer') return refuse(response, call, verdict);
    const { method, url: path, headers } = request;
    http
      .request(endpoints[call.service], { method, path, headers, agent }, (answer) => {
        if (verdict) return void answer.on('close', () => response.destroy()).resume();
        answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode, answer.headers));
      })
      .on('error', () => response.destroy())
      .end(body);
  }

  const url = await listen(server);
  return {
    endpoints: Object.fromEntries(Object.keys(endpoints).map((service) => [service, url])),
    /** Closes the port, so that connections are refused. */
    async down() {
      agent.destroy();
      await close(server);
    },
    async up() {
      if (!server.listening) await listen(server, Number(new URL(url).port));
    },
  };
}
