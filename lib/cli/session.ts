import type { Command } from 'commander';
import { locateService } from '../terminal/locate.js';
import { print, toJson, write } from '../terminal/output.js';
import { Client } from './service/client.js';

interface GlobalOptions {
  readonly json?: boolean;
  readonly server?: string;
  readonly maxWait?: number;
}

/** What every command shares: the global options, and the service that they lead to. */
export class Session {
  private client?: Client;

  constructor(private readonly program: Command) {}

  get json(): boolean {
    return this.program.opts<GlobalOptions>().json ?? false;
  }

  async connect(): Promise<Client> {
    const { server, maxWait } = this.program.opts<GlobalOptions>();
    return (this.client ??= new Client(await locateService(server), maxWait));
  }

  /** Prints `value` under `--json`, and `lines` otherwise. */
  show(value: unknown, lines: readonly string[]): Promise<void> {
    return this.json ? write(`${toJson(value, 2)}\n`) : print(lines);
  }

  close(): void {
    this.client?.close();
  }
}
