import pMap from 'p-map';
import type { NodeClient } from '../../clients/sdk/node/node-client.js';
import { getMessage } from '../../clients/cli/terminal/errors.js';
import type { Terminal } from '../../clients/cli/terminal/terminal.js';
import { pluralise } from '../../clients/cli/terminal/text.js';
import type { Deadlines } from './deadlines.js';
import type { Poller } from './poller.js';
import { TestLink } from './test-link.js';

/** What the run's links and keys are checked with. */
export interface RunContext {
  readonly terminal: Terminal;
  readonly client: NodeClient;
  readonly limits: Deadlines;
  readonly poller: Poller;
}

/** What every group of steps is given. */
export interface StepContext extends RunContext {
  readonly links: TestLinks;
}

/** All the links of one run, so that each is counted and erased whichever step made it. */
export class TestLinks {
  private readonly all: TestLink[] = [];

  constructor(private readonly context: RunContext) {}

  /** It is not created yet. */
  add(): TestLink {
    const link = new TestLink(this.context.client);
    this.all.push(link);
    return link;
  }

  /** This step is last, so that the clicks of all steps, cache hits included, are counted while the others run. */
  async count(): Promise<string> {
    const { client, limits, poller } = this.context;
    const links = this.all.filter((link) => link.mustBeCounted);
    await poller.until(limits.count, async () => {
      for (const { id, name, clicks } of links) {
        const { total_clicks } = await client.getStats(id);
        const tally = `${total_clicks} clicks on ${name} are counted, and ${clicks} were made`;
        if (total_clicks > clicks) throw new Error(`${tally}.`);
        if (total_clicks < clicks) return tally;
      }
      return undefined;
    });
    const clicks = links.reduce((total, link) => total + link.clicks, 0);
    return `all ${clicks} clicks on ${pluralise(links.length, 'link')} are counted, each once`;
  }

  /** Gives a line about what it did, if there was a link to erase. */
  async cleanUp(): Promise<string | undefined> {
    const made = this.all.filter((link) => link.id);
    const failures: string[] = [];
    const erase = (link: TestLink) =>
      link.erase().catch((error: unknown) => failures.push(`${link.name} is left: ${getMessage(error)}`));
    await pMap(made, erase, { concurrency: 4 });
    if (failures.length > 0) throw new Error(failures.join(' '));
    return made.length > 0 ? `${pluralise(made.length, 'link')} erased` : undefined;
  }
}
