import type { Command } from 'commander';
import { can } from '../../../lambdas/contract/permissions.js';
import type { LinkFilter } from '../sdk/api-client.js';
import type { NodeClient } from '../sdk/node/node-client.js';
import { connect } from './terminal/connect.js';
import { locateService } from './terminal/locate.js';
import { print, toJson, write } from './terminal/output.js';
import { resolveLink, type LinkArgument, type NamedLink } from './link-argument.js';

interface GlobalOptions {
  readonly json?: boolean;
  readonly server?: string;
  readonly maxWait?: number;
}

/** What every command shares: the global options, and the service that they lead to. */
export class Session {
  private client?: NodeClient;
  private readonly others: NodeClient[] = [];

  constructor(private readonly program: Command) {}

  get json(): boolean {
    return this.program.opts<GlobalOptions>().json ?? false;
  }

  async connect(): Promise<NodeClient> {
    const { server, maxWait } = this.program.opts<GlobalOptions>();
    return (this.client ??= connect(await locateService(server), maxWait));
  }

  /** A client of the same service, with another key or none. */
  async connectWith(key: string | undefined): Promise<NodeClient> {
    const { origin } = (await this.connect()).service;
    const client = connect({ origin, key }, this.program.opts<GlobalOptions>().maxWait);
    this.others.push(client);
    return client;
  }

  /** The link that an argument stands for, and the client to act on it with. */
  async resolve(argument: LinkArgument): Promise<NamedLink & { client: NodeClient }> {
    const client = await this.connect();
    return { ...(await resolveLink(client, argument)), client };
  }

  /** The `owner` filter for all the links that the key can read: everyone's, or by default its own owner's. */
  async loadWidestOwner(): Promise<'*' | undefined> {
    return can(await (await this.connect()).getMe(), 'read') ? '*' : undefined;
  }

  /** The filter over all the links that the key can read, unless it names an owner. An external id is one owner's. */
  async widen(filter: LinkFilter): Promise<LinkFilter> {
    const widest = await this.loadWidestOwner();
    return { ...filter, owner: filter.owner ?? (filter.external_id ? undefined : widest) };
  }

  /** Prints `value` under `--json`, and `lines` otherwise. */
  show(value: unknown, lines: readonly string[]): Promise<void> {
    return this.json ? write(`${toJson(value, 2)}\n`) : print(lines);
  }

  close(): void {
    for (const client of [this.client, ...this.others]) client?.close();
  }
}
