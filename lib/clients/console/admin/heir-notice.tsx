import { useQuery } from '@tanstack/preact-query';
import { Owners } from '../../sdk/owners.js';
import { ownersQuery } from '../api/queries.js';
import { useSession } from '../session/session.js';
import { keysQuery } from './keys-query.js';

/** Warns against handing links to an owner for whom nobody can act, which is most often a misspelt name. */
export function HeirNotice({ heir, from }: { heir: string; from: string | undefined }) {
  const { api } = useSession();
  const [list, keys] = [useQuery(ownersQuery(api)).data, useQuery(keysQuery(api)).data];
  const owners = list && keys && new Owners(list, keys);
  if (!heir || !owners || owners.describeAccess(heir)) return null;
  const meant = owners.findRightSpelling(heir);
  return (
    <p class="notice flagged">
      <bdi>{heir}</bdi> has no working key, so only admins can manage its links.
      {meant && meant !== from && ` Did you mean “${meant}”?`}
    </p>
  );
}
