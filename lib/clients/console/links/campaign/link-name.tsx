import type { Link } from '../../../../../lambdas/api/types.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { linkHref } from '../../shell/route.js';

/** It opens in another tab, so that the report stays. */
export const linkToPage = ({ id }: Link) => (
  <a href={linkHref(id)} target="_blank">
    {describeLinkId(id)}
  </a>
);
