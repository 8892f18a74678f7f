import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { until } from '../background.js';
import { close, listen } from '../loopback.js';

type Handle = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** The viewers' server. It listens first, because the stack needs its own URL, and queues requests until `open`. */
export class EdgeServer {
  private handle?: Handle;
  private readonly early: Parameters<Handle>[] = [];
  private inFlight = 0;
  private closing = false;
  private readonly server = createServer({ maxHeaderSize: 32_768, keepAliveTimeout: 60_000 }, (request, response) =>
    this.accept(request, response),
  );

  async listen(port: number): Promise<string> {
    this.server.maxConnections = 10_000;
    try {
      return await listen(this.server, port);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const reason = code === 'EADDRINUSE' ? 'is in use by another program' : `cannot be opened (${String(code)})`;
      throw new Error(`Port ${port} ${reason}. Set PORT to another one, or to 0 for any free port.`);
    }
  }

  open(handle: Handle): void {
    this.handle = handle;
    for (const [request, response] of this.early.splice(0)) this.accept(request, response);
  }

  /** Takes no more requests, and gives those under way `graceMs` to finish. */
  async close(graceMs: number): Promise<void> {
    this.closing = true;
    this.server.close();
    await until(() => this.inFlight === 0, graceMs);
    await close(this.server);
  }

  private accept(request: IncomingMessage, response: ServerResponse): void {
    if (this.closing) return void response.writeHead(503, { connection: 'close', 'retry-after': '1' }).end();
    if (!this.handle) return void this.early.push([request, response]);
    this.inFlight++;
    void this.handle(request, response)
      // The viewer hung up in the middle of its body.
      .catch(() => response.destroy())
      .finally(() => this.inFlight--);
  }
}
