import { digest } from '../platform/tokens.js';
import type { Link } from './link.js';

/** Signs a link's click tokens. It comes from the link's own random token, so every region has it and no rotation ends it. */
export const getClickKey = (link: Pick<Link, 'token'>): string => digest('click tokens', link.token);
