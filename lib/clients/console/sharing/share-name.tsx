import type { Share } from '../../../../lambdas/api/types.js';
import { nameSubject } from '../../sdk/shares.js';

/** An item of a list in a dialog. */
export const nameShare = (share: Share) => (
  <li key={share.id}>
    <bdi class="strong">{share.name ?? 'Unnamed'}</bdi> (<bdi>{nameSubject(share)}</bdi>, <bdi>{share.owner}</bdi>)
  </li>
);
