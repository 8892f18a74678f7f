import type { DomainList } from '../../../lambdas/api/types.js';
import { formatLinkId, listLowerCases, toLowerCaseCode } from '../../../lambdas/contract/codes.js';
import { getHost, tryParseWebAddress } from '../../../lambdas/contract/urls.js';
import type { ApiClient } from './api-client.js';
import type { LinkAddress } from './link-id.js';

type Domain = DomainList['domains'][number];

/** A host in any case or script, with or without a scheme and a port, as the service spells it. */
function normaliseHost(text: string): string | undefined {
  const url = tryParseWebAddress(text.trim());
  return url?.pathname === '/' ? getHost(url) : undefined;
}

/** A service's domains. As in a `LinkAddress`, the default one goes by `undefined`. */
export class Domains {
  constructor(
    private readonly all: readonly Domain[],
    /** Where the client reaches the service, which need not be one of its domains. */
    private readonly serviceHost: string,
  ) {}

  static async load(client: ApiClient): Promise<Domains> {
    const { domains } = await client.listDomains();
    return new Domains(domains, new URL(client.service.origin).hostname);
  }

  get further(): string[] {
    return this.all.filter((domain) => !domain.default).map(({ name }) => name);
  }

  /** Undefined if the host is not the service's. */
  find(host: string): Pick<LinkAddress, 'domain'> | undefined {
    const name = normaliseHost(host);
    if (name !== undefined && this.further.includes(name)) return { domain: name };
    const defaults = [this.serviceHost, this.get(undefined)?.name];
    return name && (defaults.includes(name) || (name === 'localhost' && defaults.includes('127.0.0.1')))
      ? {}
      : undefined;
  }

  /** To follow a name that `find` does not know. */
  describeUnknown(): string {
    return `is not one of this service's domains: ${this.all.map(({ name }) => name).join(', ')}.`;
  }

  ignoresCase(domain: string | undefined): boolean {
    return this.get(domain)?.ignore_case ?? false;
  }

  /** The id under which a new alias is stored. */
  toAliasId({ code, domain }: LinkAddress): string {
    return formatLinkId(this.ignoresCase(domain) ? toLowerCaseCode(code) : code, domain);
  }

  /** The ids of this address and of its lower cases, in the order in which a visit tries them. */
  listIds({ code, domain }: LinkAddress): string[] {
    return (this.ignoresCase(domain) ? listLowerCases(code) : [code]).map((each) => formatLinkId(each, domain));
  }

  /** Where to visit a domain's links. Undefined for the service's own address. */
  getVisitorHost(domain: string | undefined): string | undefined {
    return domain ?? (this.further.includes(this.serviceHost) ? this.get(undefined)?.name : undefined);
  }

  private get(name: string | undefined): Domain | undefined {
    return this.all.find((domain) => (name === undefined ? domain.default : domain.name === name));
  }
}
