import type { Overview, Stats } from '../../../../lambdas/api/types.js';

/** What a link's stats and the Overview have in common. */
export type Report = Pick<Overview, keyof Overview & keyof Stats>;
