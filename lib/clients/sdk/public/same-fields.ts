// The public types are written out, so that their users need no zod. This fails to compile when the API's fields differ.
// That the fields' types fit is checked where the client passes them on.
import type * as api from '../../../../lambdas/api/types.js';
import type { BatchLink, Link, LinkChanges, LinkFilter, NewLink } from './links.js';
import type { Stats, StatsRange } from './stats.js';

type Difference<A, B> = Exclude<keyof A, keyof B> | Exclude<keyof B, keyof A>;
type None<Fields extends never> = Fields;

export type SameFields = [
  None<Difference<Link, api.Link>>,
  None<Difference<Omit<NewLink, 'idempotency_key'>, api.NewLink>>,
  None<Difference<BatchLink, api.BatchItem>>,
  None<Difference<LinkChanges, api.LinkPatch>>,
  None<Difference<LinkFilter, Omit<api.LinkQuery, 'limit' | 'cursor'>>>,
  None<Difference<Stats, api.Stats>>,
  None<Difference<StatsRange, Omit<api.StatsQuery, 'format'>>>,
];
