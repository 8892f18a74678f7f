import { Argument, InvalidArgumentError } from 'commander';
import { formatLinkId, isCode, PLAIN_CODE, toLowerCaseCode } from '../../../lambdas/contract/codes.js';
import type { ApiClient } from '../sdk/api-client.js';
import { Domains } from '../sdk/domains.js';
import { tryParseLinkId, type LinkAddress } from '../sdk/link-id.js';
import { usageError } from './terminal/errors.js';
import { quote } from './terminal/text.js';
import { splitShortUrl, toCode } from '../sdk/short-url.js';

/** What the user typed, and the ways to read it. `v2.example/jobs` can be both a code and a short URL. */
export interface LinkArgument {
  readonly text: string;
  readonly asId?: LinkAddress;
  readonly asCode?: string;
  readonly asUrl?: { readonly host: string; readonly code: string };
}

export type NamedLink = LinkAddress & { readonly id: string };

/** Unlike `v1.2`, which is only the start of a code. */
const LIKE_A_HOST = /(\.\p{L}{2,}\.?|\.xn--[\w-]+|^\d+(\.\d+){3}|:\d+)$/u;

function parseLinkArgument(typed: string): LinkArgument {
  const text = typed.trim();
  const { host, code } = splitShortUrl(text);
  const asId = text.startsWith('~') ? tryParseLinkId(text) : undefined;
  const asCode = isCode(toCode(text)) ? toCode(text) : undefined;
  const asUrl = host && isCode(code) && (!asCode || LIKE_A_HOST.test(host)) ? { host, code } : undefined;
  if (asId ?? asCode ?? asUrl) return { text, asId, asCode, asUrl };
  throw new InvalidArgumentError("It must be a code, a short URL or a link's id.");
}

export const linkArgument = (name = '<link>'): Argument =>
  new Argument(name, 'a code on the default domain, a short URL or an id').argParser(parseLinkArgument);

/** For a command that takes any number of links, or filters in their place. */
export const linksArgument = (): Argument =>
  linkArgument('[link...]').argParser((text, earlier?: LinkArgument[]) => [
    ...(earlier ?? []),
    parseLinkArgument(text),
  ]);

export const findOnly = (named: readonly LinkArgument[]): LinkArgument | undefined =>
  named.length === 1 ? named[0] : undefined;

const withId = (address: LinkAddress): NamedLink => ({ ...address, id: formatLinkId(address.code, address.domain) });

/** The one link that the argument stands for. It need not exist. */
export async function resolveLink(client: ApiClient, argument: LinkArgument): Promise<NamedLink> {
  const { asId, asCode = '', asUrl } = argument;
  if (asId) return withId(asId);
  if (!asUrl && asCode === toLowerCaseCode(asCode)) return withId({ code: asCode });

  const domains = await Domains.load(client);
  const find = async (address: LinkAddress): Promise<NamedLink | undefined> => {
    for (const id of domains.listIds(address)) {
      const link = await client.findLink(id);
      if (link) return withId({ ...address, code: link.code });
    }
    return undefined;
  };
  const address = asUrl ? await chooseAddress(argument, asUrl, domains, find) : { code: asCode };
  return (domains.listIds(address).length > 1 ? await find(address) : undefined) ?? withId(address);
}

async function chooseAddress(
  { text, asCode }: LinkArgument,
  { host, code }: NonNullable<LinkArgument['asUrl']>,
  domains: Domains,
  find: (address: LinkAddress) => Promise<NamedLink | undefined>,
): Promise<LinkAddress> {
  const own = domains.find(host);
  // With one domain, any host will do, as scripts expect: it may be CloudFront's name, or that of an earlier shortener.
  const isAnyHost = !own && domains.further.length === 0 && (!asCode || PLAIN_CODE.test(code));
  const asAlias = asCode ? await find({ code: asCode }) : undefined;
  if (asAlias && (own ?? (isAnyHost && (await find({ code }))))) {
    throw usageError(
      `${quote(text)} is both a short URL and a code on the default domain. ` +
        `Put https:// before it for the short URL, or give the id ${asAlias.id} for the code.`,
    );
  }
  if (asAlias) return asAlias;
  if (own ?? isAnyHost) return { ...own, code };
  throw usageError(
    `${asCode ? `No link has the code ${quote(asCode)}, and ` : ''}${host} ${domains.describeUnknown()}`,
  );
}
