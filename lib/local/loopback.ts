import { once } from 'node:events';
import type { IncomingMessage, RequestListener, Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Listens on the loopback address only, by default on a free port, and gives the server's URL. */
export async function listen(server: Server, port = 0): Promise<string> {
  await once(server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Listens as an AWS service. The stand-ins check no signature, so a web page, which sends `Origin`, gets 403. */
export function listenAsService(server: Server): Promise<string> {
  const [answer] = server.listeners('request') as [RequestListener];
  // The SDK never closes idle sockets. If the server closed one just as a call used it, the call would be sent twice.
  server.keepAliveTimeout = 0;
  server.removeAllListeners('request').on('request', (request, response) => {
    if (request.headers.origin) return void response.writeHead(403).end();
    answer(request, response);
    // dynalite and kinesalite rethrow a request's errors, so a caller that hung up would bring them down.
    request.removeAllListeners('error');
  });
  return listen(server);
}

export async function close(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}

/** The request's body, or undefined as soon as it is past `maxBytes`. The rest is then read and dropped. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}
