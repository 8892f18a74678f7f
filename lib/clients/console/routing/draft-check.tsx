import type { Link } from '../../../../lambdas/api/types.js';
import { parseAddress } from '../../../../lambdas/contract/address.js';
import { locateUrls, type LocatedUrl } from '../../../../lambdas/contract/destinations.js';
import { linkFields, type FieldName } from '../../../../lambdas/contract/link-fields.js';
import { toSettings, type Draft, type Settings } from '../links/edit/draft.js';
import { nameItem } from './labels.js';
import { normaliseUrl } from './typed-url.js';
import { VisitorCheck } from './visitor-check.js';

function nameUrl({ path: [field, index], name = '' }: LocatedUrl): string {
  if (typeof index === 'number') return `${nameItem(field === 'rules' ? 'Rule' : 'Variant', index, name)}: The URL`;
  return field === 'url' ? 'The destination' : `The URL ${linkFields[field as FieldName].label}`;
}

function findUrlFault(settings: Settings): string | undefined {
  for (const located of locateUrls(settings)) {
    const address = parseAddress(located.url);
    if ('fault' in address) return `${nameUrl(located)} ${address.fault}.`;
  }
  return undefined;
}

/** The visitor check, on the link as it would be once the draft is saved. */
export function DraftCheck({ draft, saved }: { draft: Draft; saved?: Link }) {
  const link = {
    ...toSettings(draft, normaliseUrl),
    statuses: saved?.statuses ?? [],
    used_clicks: saved?.used_clicks ?? 0,
    has_password: draft.password !== null && Boolean(draft.password || saved?.has_password),
  };
  return <VisitorCheck link={link} fault={findUrlFault(link)} />;
}
