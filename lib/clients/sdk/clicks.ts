import { clickLimits } from '../../../lambdas/contract/click-filters.js';
import type { ApiClient, ClickFilter } from './api-client.js';
import { paginate } from './paging.js';

/** The clicks that match, the latest first. A page may be empty and still not be the last. */
export const paginateClicks = (client: ApiClient, filter: ClickFilter, size: number = clickLimits.page) =>
  paginate(({ cursor }) => client.listClicks({ ...filter, limit: Math.min(size, clickLimits.page), cursor }));
