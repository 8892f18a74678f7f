import type { Link } from '../../../../lambdas/api/types.js';
import { toSettings, type Draft } from '../links/edit/draft.js';
import { nameItem } from './labels.js';
import { isUrl, normaliseUrl } from './typed-url.js';
import { VisitorCheck } from './visitor-check.js';

function findUrlFault({ url, before_url, expired_url, rules, split }: Draft): string | undefined {
  const places = [
    { place: 'The destination', url },
    ...(before_url.trim() ? [{ place: 'The URL before the start', url: before_url }] : []),
    ...(expired_url.trim() ? [{ place: 'The URL after expiry', url: expired_url }] : []),
    ...rules.map((rule, index) => ({ place: `${nameItem('Rule', index, rule.name)}: The URL`, url: rule.url })),
    ...split.map((each, index) => ({ place: `${nameItem('Variant', index, each.name)}: The URL`, url: each.url })),
  ];
  const faulty = places.find((each) => !isUrl(each.url));
  return faulty && `${faulty.place} is ${faulty.url.trim() ? 'not an address' : 'missing'}.`;
}

/** The visitor check, on the link as it would be once the draft is saved. */
export function DraftCheck({ draft, saved }: { draft: Draft; saved?: Link }) {
  const link = {
    ...toSettings(draft, normaliseUrl),
    statuses: saved?.statuses ?? [],
    used_clicks: saved?.used_clicks ?? 0,
    has_password: draft.password !== null && Boolean(draft.password || saved?.has_password),
  };
  return <VisitorCheck link={link} fault={findUrlFault(draft)} />;
}
