import type { CodeStyle } from '../../../../lambdas/contract/codes.js';
import type { LinkStatus } from '../../../../lambdas/contract/link-status.js';
import type { RedirectStatus } from '../../../../lambdas/contract/links.js';
import type { Rule, SplitVariant } from '../../../../lambdas/contract/rules.js';
import type { ShortlinkError } from './error.js';

/** Times are RFC 3339, in UTC. */
export interface Link {
  /** What the client's methods take. It is the code if that is plain and on the default domain. */
  id: string;
  domain: string;
  code: string;
  short_url: string;
  url: string;
  title: string | null;
  tags: string[];
  status: LinkStatus;
  statuses: LinkStatus[];
  redirect_status: RedirectStatus;
  forward_query: boolean;
  expires_at: string | null;
  starts_at: string | null;
  before_url: string | null;
  expired_url: string | null;
  rules: Rule[];
  split: SplitVariant[];
  max_clicks: number | null;
  used_clicks: number;
  external_id: string | null;
  has_password: boolean;
  /** Null for an alias. */
  code_style: CodeStyle | null;
  created_at: string;
  updated_at: string;
  owner: string;
  created_by: string;
  /** Lifetime clicks, without bots, plus `clicks_imported`. */
  clicks: number;
  clicks_imported: number;
  last_clicked_at: string | null;
  /** The count could not be read, so `clicks` holds only the imported clicks. */
  clicks_unavailable?: true;
  /** A deleted link is also blocked. */
  blocked?: true;
  /** A create returned a link that was already there. */
  reused?: true;
}

/** A time is RFC 3339 with its offset, or a date. */
interface Settings {
  title?: string | null;
  tags?: string[] | null;
  /** Your own id for the link, unique for its owner. Creating it again returns the same link. */
  external_id?: string | null;
  expires_at?: string | null;
  expired_url?: string | null;
  starts_at?: string | null;
  before_url?: string | null;
  redirect_status?: RedirectStatus | null;
  forward_query?: boolean | null;
  rules?: Rule[] | null;
  split?: SplitVariant[] | null;
  password?: string | null;
  max_clicks?: number | null;
}

export interface NewLink extends Settings {
  url: string;
  alias?: string | null;
  domain?: string | null;
  code_style?: CodeStyle | null;
  /** Admins only. */
  owner?: string | null;
  reuse_existing?: boolean | null;
  /** Makes your own repeat within 24 hours return the same link. The client's retries are safe without it. */
  idempotency_key?: string | null;
}

/** A batch can also bring a link's past along. */
export interface BatchLink extends NewLink {
  created_at?: string | null;
  imported_clicks?: number | null;
  used_clicks?: number | null;
  disabled?: boolean | null;
  has_password?: boolean | null;
}

/** Only the fields given are changed. Null clears one. */
export interface LinkChanges extends Settings {
  url?: string;
  disabled?: boolean | null;
  /** Admins only. */
  owner?: string;
}

export interface LinkFilter {
  q?: string;
  tag?: string;
  domain?: string;
  external_id?: string;
  status?: LinkStatus;
  /** Admins only: an owner, or `*` for everyone. */
  owner?: string;
}

export type CreateResult =
  { input: BatchLink; link: Link; error?: undefined } | { input: BatchLink; link?: undefined; error: ShortlinkError };
