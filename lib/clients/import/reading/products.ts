import type { Field } from '../fields.js';

/** What is particular to another product's export. Names are spelt as `normaliseName` spells them. */
export interface Product {
  readonly name: string;
  /** A file with all these columns is taken for its export. */
  readonly marks: readonly string[];
  /** Columns whose names mean something else, or nothing, in other files. */
  readonly columns?: Readonly<Record<string, Field>>;
  /** Columns that sound like restrictions, and are none there. */
  readonly harmless?: readonly string[];
  readonly ignoresCase?: true;
}

const PRODUCTS: readonly Product[] = [
  {
    name: 'Kutt',
    marks: ['address', 'target', 'banned'],
    columns: {
      address: 'code',
      banned: 'disabled',
      password: 'password_hash',
      expirein: 'expires_at',
      visitcount: 'clicks',
    },
    harmless: ['bannedbyid'],
  },
  {
    name: 'Polr',
    marks: ['shorturl', 'longurl', 'isdisabled'],
    columns: { isdisabled: 'disabled', secretkey: 'password_hash' },
  },
  {
    name: 'Shlink',
    marks: ['shortcode', 'longurl'],
    columns: {
      metavalidsince: 'starts_at',
      metavaliduntil: 'expires_at',
      metamaxvisits: 'max_clicks',
      visitssummarytotal: 'clicks',
    },
  },
  {
    name: 'Sink',
    marks: ['slug', 'url', 'createdat'],
    columns: {
      password: 'password_hash',
      redirectwithquery: 'forward_query',
      apple: 'ios_url',
      google: 'android_url',
      geo: 'country_urls',
    },
    ignoresCase: true,
  },
  { name: 'Dub', marks: ['shortlink', 'destinationurl'], harmless: ['archived'], ignoresCase: true },
  {
    name: 'Dub',
    marks: ['shortlink', 'key', 'url'],
    columns: {
      password: 'password_hash',
      expiredurl: 'expired_url',
      ios: 'ios_url',
      android: 'android_url',
      geo: 'country_urls',
    },
    harmless: ['archived', 'proxy'],
    ignoresCase: true,
  },
  { name: 'tiny.cc', marks: ['url', 'shortid'], columns: { shortid: 'code' } },
];

export const findProduct = (keys: readonly string[]): Product | undefined =>
  PRODUCTS.find(({ marks }) => marks.every((mark) => keys.includes(mark)));
