import ipaddr from 'ipaddr.js';
import { getHost } from '../../contract/urls.js';

export function isPrivateHost(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(address)) return ipaddr.process(address).range() !== 'unicast';
  return !host.includes('.') || /\.(localhost|localdomain|local|internal|lan|home\.arpa)$/.test(host);
}

/** The hosts that reach this service. One without a port stands for every port. */
export class OwnHosts {
  private readonly hosts: ReadonlySet<string>;

  /** @param list Comma-separated `host` or `host:port` names. */
  constructor(list: string) {
    this.hosts = new Set(list.toLowerCase().split(','));
  }

  include(url: URL): boolean {
    const port = url.port || (url.protocol === 'https:' ? 443 : 80);
    return this.hosts.has(getHost(url)) || this.hosts.has(`${getHost(url)}:${port}`);
  }
}
