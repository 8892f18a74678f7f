import type { Share } from '../../../lambdas/api/types.js';
import { nameMaker, nameSubject } from '../sdk/shares.js';
import { formatMinute, formatTable } from './terminal/table.js';

export const formatShares = (shares: readonly Share[]): string[] =>
  formatTable([
    ['ID', 'OWNER', 'REPORT', 'EXPIRES', 'MADE BY', 'NAME'],
    ...shares.map((share) => {
      const { id, owner, expires_at, name } = share;
      return [id, owner, nameSubject(share), expires_at ? formatMinute(expires_at) : 'never', nameMaker(share), name];
    }),
  ]);
