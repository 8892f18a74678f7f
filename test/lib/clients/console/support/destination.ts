import { once } from 'node:events';
import http from 'node:http';
import { afterAll, beforeAll } from '@jest/globals';

/** A loopback site for links that the browser follows. Every page says "Arrived". */
export function useDestination() {
  const statuses = [];
  const destination = { answerNextWithNothing: () => statuses.push(204) };
  const server = http.createServer((request, response) => {
    const status = (request.url === '/' && statuses.shift()) || 200;
    response.writeHead(status, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end('<h1>Arrived</h1>');
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    destination.url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => {
    server.close();
    server.closeAllConnections();
  });
  return destination;
}
