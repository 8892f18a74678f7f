import type { Link } from '../../../../../lambdas/api/types.js';
import { linkHref } from '../../shell/route.js';
import { nameLink } from '../name.js';

/** It opens in another tab, so that the report stays. */
export const linkToPage = ({ id }: Link) => (
  <a href={linkHref(id)} target="_blank">
    {nameLink(id)}
  </a>
);
