import { isRecord } from '../values/scalars.js';

const toRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** The JSON export of WordPress's Redirection plugin, where `url` is the source, with the columns of its CSV export. */
export function convertRedirectionExport(document: unknown): object[] | undefined {
  const { redirects, groups } = toRecord(document);
  const rules = Array.isArray(redirects) ? redirects.map(toRecord) : [];
  if (!rules.some((rule) => 'action_type' in rule && 'match_type' in rule)) return undefined;
  const offGroups = (Array.isArray(groups) ? groups.map(toRecord) : []).filter(({ enabled }) => enabled === false);
  return rules.map((rule) => ({
    source: rule.url,
    target: toRecord(rule.action_data).url ?? '',
    regex: rule.regex ?? false,
    code: rule.action_code ?? '',
    type: rule.match_type === 'url' ? rule.action_type : rule.match_type,
    hits: rule.hits ?? '',
    title: rule.title ?? '',
    status: rule.enabled === false || offGroups.some(({ id }) => id === rule.group_id) ? 'disabled' : 'active',
    forward_query: toRecord(toRecord(rule.match_data).source).flag_query === 'pass',
  }));
}
