export const NOTICED_SOON = 'Visitors will notice within about a minute.';

/** Browsers keep a permanent redirect, and do not ask the service again until it has run out. */
export const isPermanent = ({ redirect_status }: { readonly redirect_status?: number }): boolean =>
  redirect_status === 301 || redirect_status === 308;

/** How soon a change reaches the visitors of these links, as they were before it. Without them, it covers any link. */
export function describeDelay(links?: readonly { readonly redirect_status?: number }[]): string {
  if (links && !links.some(isPermanent)) return NOTICED_SOON;
  const redirect = links?.length === 1 ? 'this permanent redirect' : 'a permanent redirect (301 or 308)';
  return `New visitors will notice within about a minute, but a browser that has followed ${redirect} may keep it for up to a day.`;
}
