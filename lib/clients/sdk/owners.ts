import type { Key, OwnerList } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { isActive, nameKey } from './keys.js';

/** The owner of the first admin key, which is in no list of keys. */
const FIRST_ADMIN = 'admin';
/** The owner of links made without a key. */
const ANONYMOUS = 'anonymous';
const MOST_NAMED = 3;

const collator = new Intl.Collator('en', { sensitivity: 'base', ignorePunctuation: true });

/** The other names that people would take for this one: they differ only in case, accents, spaces or punctuation. */
export const findLookalikes = (name: string, names: readonly string[]): string[] =>
  names.filter((other) => other !== name && collator.compare(other, name) === 0);

/** The known owners, and who can act for each. Only admins can load it. */
export class Owners {
  constructor(
    readonly list: OwnerList,
    readonly keys: readonly Key[],
  ) {}

  static async load(client: ApiClient): Promise<Owners> {
    const [list, { keys }] = await Promise.all([client.listOwners(), client.listKeys()]);
    return new Owners(list, keys);
  }

  /** Those whose links only an admin can manage any more. */
  get abandoned(): string[] {
    return this.list.owners
      .filter(({ owner, has_links }) => has_links && owner !== ANONYMOUS && !this.describeAccess(owner))
      .map(({ owner }) => owner);
  }

  /** Who can act for the owner, as a phrase, leaving out the key `except`. Undefined if nobody can. */
  describeAccess(owner: string, except?: string): string | undefined {
    const ways = [
      ...(owner === FIRST_ADMIN ? ['the first admin key'] : []),
      ...(this.find(owner)?.single_sign_on ? ['its team’s single sign-on'] : []),
      ...new Set(this.keys.filter((key) => key.owner === owner && key.id !== except && isActive(key)).map(nameKey)),
    ];
    const more = ways.length - MOST_NAMED;
    const named = more > 0 ? [...ways.slice(0, MOST_NAMED), `${more} more`] : ways;
    return new Intl.ListFormat('en-GB').format(named) || undefined;
  }

  /** The owner that was probably meant. An earlier typo is known too, so being known does not make a name right. */
  findRightSpelling(name: string): string | undefined {
    const names = this.list.owners.map(({ owner }) => owner);
    const lookalikes = findLookalikes(name, names);
    const inUse = lookalikes.find((other) => this.describeAccess(other));
    if (!this.find(name)) return inUse ?? lookalikes[0];
    return this.describeAccess(name) ? undefined : inUse;
  }

  find(name: string): OwnerList['owners'][number] | undefined {
    return this.list.owners.find(({ owner }) => owner === name);
  }
}
