import { useLayoutEffect, useState } from 'preact/hooks';
import type { RecentWrites } from '../../api/recent-writes.js';
import { useSession } from '../../session/session.js';

/** This tab's writes. The caller is rendered again after each. */
export function useRecent(): RecentWrites {
  const { recent } = useSession().api;
  const [, repaint] = useState({});
  useLayoutEffect(() => recent.subscribe(() => repaint({})), [recent]);
  return recent;
}
