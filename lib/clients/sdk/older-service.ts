// The command may be upgraded before its service. These fill in what an older one leaves out, or say what it lacks.
import type { Link, ReportPage, Stats } from '../../../lambdas/api/types.js';
import { withDefaults } from '../../../lambdas/contract/link-fields.js';
import { hasErrorCode } from './errors.js';

type ReportedLink = ReportPage['reports'][number];

export function completeLink(link: Link): Link {
  const { code, short_url, url, owner } = link;
  if (Object.hasOwn(link, 'id')) return link;
  const { disabled, ...settings } = withDefaults({ url, owner });
  const added = {
    id: code,
    domain: new URL(short_url).hostname,
    has_password: false,
    used_clicks: 0,
    code_style: null,
    clicks_imported: 0,
    last_clicked_at: null,
  };
  return { ...settings, ...added, ...link };
}

export const completeReportedLink = (link: ReportedLink): ReportedLink =>
  Object.hasOwn(link, 'id') ? link : { ...link, id: link.code, destinations: [link.url] };

export const completeStats = (stats: Stats): Stats =>
  Object.hasOwn(stats, 'qr_clicks') ? stats : { ...stats, qr_clicks: 0, top_variants: [] };

export const tooOld = (origin: string, feature: string, cause?: unknown): Error =>
  new Error(`The service at ${origin} is too old for ${feature}. Upgrade it first.`, { cause });

/** For a request's `catch`. An older service knows neither a newer route nor a newer parameter. */
export const explainOlderService =
  (feature: string) =>
  (error: unknown): never => {
    const isUnknown =
      hasErrorCode(error, 'not_found') ||
      (hasErrorCode(error, 'invalid_request') && error.body.message.startsWith('The query has the unknown field'));
    if (!isUnknown) throw error;
    throw tooOld(error.origin, feature, error);
  };
