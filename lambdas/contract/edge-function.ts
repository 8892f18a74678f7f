// What the origin tells the edge function in a redirect's headers. The function removes them all.

export const LINK_ID_HEADER = 'x-link-id';
export const PLAN_HEADER = 'x-link-plan';
/** Percent-encoded. It is sent when the origin has chosen a variant other than `default`. */
export const VARIANT_HEADER = 'x-link-variant';

/**
 * The function logs a link's id, `.prefetch` if the browser asked ahead of a click, a space and the variant. If it failed
 * and the default stood, it logs no variant.
 */
export const formatLogData = (id: string, variant: string, isPrefetch: boolean): string =>
  id + (isPrefetch ? '.prefetch' : '') + (variant ? ` ${variant}` : '');
