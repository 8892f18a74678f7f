import { blockDomain } from '../../../../lambdas/core/abuse/block-domain.js';
import { requestPasses, runPass } from '../../../../lambdas/core/abuse/blocklist-passes.js';
import { Blocklist } from '../../../../lambdas/core/abuse/blocklist.js';
import { ClearedLinks } from '../../../../lambdas/core/abuse/cleared-links.js';
import { beforeNext } from '../../../support/faults.js';
import { id } from '../../../support/link-id.js';
import { ADMIN, linkServices } from '../links/fixture.js';

export const BAD = 'https://bad.example/';
export const hasTime = () => true;

/** Runs `action` just before the next scan of `table`. */
export const beforeScan = (table, action) => beforeNext(table, 'scan', action);

/** The link services with a blocklist. `queued` holds the rescan's messages until a test delivers them. */
export async function abuseServices(database) {
  const services = await linkServices(database);
  const { control, links } = services;
  const queued = [];
  const rescans = {
    send: async (message, delay = 0) => void queued.push({ ...message, delay }),
  };
  const parts = { ...services, rescans, blocklist: new Blocklist(control), cleared: new ClearedLinks(control, links) };
  // The API has its own copy of the list.
  const api = new Blocklist(control);
  const deliver = (message, options) => runPass(parts, message.rank, { ...message, hasTime, ...options });
  return {
    ...parts,
    queued,
    deliver,
    list: (domain = 'bad.example') => blockDomain({ ...parts, blocklist: api }, domain, ADMIN),
    unlist: async (domain = 'bad.example') => requestPasses(rescans, await api.remove(domain)),
    /** Delivers messages one by one, until none is left whose delay is at most `seconds`. */
    async drain(seconds = 0, options = {}) {
      for (let at; (at = queued.findIndex(({ delay }) => delay <= seconds)) >= 0;)
        await deliver(queued.splice(at, 1)[0], options);
    },
    readThreat: async (code) => (await links.get(id(code))).threat,
  };
}
