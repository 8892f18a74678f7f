import type { Domains } from '../sdk/domains.js';
import type { LinkAddress } from '../sdk/link-id.js';
import { splitShortUrl } from '../sdk/short-url.js';
import { quote } from '../sdk/text.js';
import { ImportError, RowError } from './errors.js';
import type { Cells } from './reading/row-reader.js';
import { isRespelt } from './values/respelling.js';
import { extractCodes } from './values/codes.js';
import { isBlank } from './values/scalars.js';

interface Placement {
  /** Undefined for the default domain. */
  readonly domain?: string;
  /** Where the file says that the link was. */
  readonly host?: string;
  /** That host is not the service's, so the link goes to the default domain. */
  readonly isUnknown?: boolean;
}

/** Addresses with the same `key` are one link. */
export type RowAddress = LinkAddress & Placement & { readonly key: string };

/** In an export, the short URL still has a code such as 007 that a spreadsheet took for a number. */
function restoreCode(cells: Cells): Cells {
  const { code } = splitShortUrl(cells.version ? (cells.short_url ?? '') : '');
  return code && cells.code && isRespelt(cells.code, code) ? { ...cells, code } : cells;
}

/** Decides which domain each row goes to, and which rows stand for the same link there. */
export class TargetDomain {
  private readonly chosen: ReturnType<Domains['find']>;

  /** @param option From `--domain`. */
  constructor(
    readonly domains: Domains,
    option?: string,
  ) {
    if (option === undefined) return;
    this.chosen = domains.find(option);
    if (!this.chosen) throw new ImportError(`--domain ${quote(option)} ${domains.describeUnknown()}`);
  }

  /** @param shortHost That of the short URL which the code is from. */
  place({ domain: cell, old_domain }: Cells, shortHost?: string): Placement {
    const hosts = (cell === undefined ? [shortHost, old_domain] : [cell]).flatMap((host) =>
      host === undefined || isBlank(host) ? [] : host.toLowerCase(),
    );
    const [host] = hosts;
    const found = this.chosen ?? (host ? hosts.map((each) => this.domains.find(each)).find(Boolean) : {});
    if (found) return { domain: found.domain, host };
    if (cell === undefined) return { host, isUnknown: true };
    throw new RowError(`${quote(cell)} ${this.domains.describeUnknown()}`, {
      hint: 'Add it, or choose another with --domain.',
    });
  }

  /** One for each link that the row's codes stand for. */
  listAddresses(cells: Cells): RowAddress[] {
    const codes = extractCodes(restoreCode(cells), (host) => this.domains.ignoresCase(this.place(cells, host).domain));
    return codes
      .map(({ code, host }) => ({ code, ...this.place(cells, host) }))
      .map((address) => ({ ...address, key: this.domains.toAliasId(address) }))
      .filter(({ key }, index, all) => all.findIndex((other) => other.key === key) === index);
  }
}
