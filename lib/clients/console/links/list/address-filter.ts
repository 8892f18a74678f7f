import { isBlank } from '../../../../../lambdas/contract/filters.js';

/** A filter from the page's address or a form, where an empty one means "any". The API takes no empty filter. */
export const readFilter = (text: string | undefined): string | undefined =>
  text === undefined || isBlank(text) ? undefined : text.trim();
