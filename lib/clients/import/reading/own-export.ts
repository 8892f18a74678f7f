/**
 * Other products have columns with these names and other meanings, such as a `domain` that is theirs. They are read only
 * in Shortlink's own export, or where `--column` names them.
 */
const OWN_FIELDS = [
  'domain',
  'starts_at',
  'before_url',
  'expired_url',
  'rules',
  'split',
  'has_password',
  'password',
  'max_clicks',
  'used_clicks',
  'external_id',
  'track_conversions',
  'code_style',
  'statuses',
  'version',
  'updated_at',
  'ios_url',
  'android_url',
  'country_urls',
];

const MARKS = [
  'redirect_status',
  'forward_query',
  'has_password',
  'used_clicks',
  'code_style',
  'before_url',
  'statuses',
];

const EXPORT_ONLY = ['last_clicked_at', 'clicks_imported', 'id', 'created_by'];

/** A column of the export, or of a result file, that no link can be given, so there is no need to say that it is not read. */
export const isExportOnly = (name: string, names: readonly string[]): boolean =>
  /^import_(error|warning|options)$/.test(name) || (EXPORT_ONLY.includes(name) && isOwnExport(names));

export const isOwnField = (field = ''): boolean => OWN_FIELDS.includes(field);

/**
 * Whether columns are those of Shortlink's export, even if some were removed or respelt.
 *
 * @param fields What each of `names` would be read as.
 */
export const isOwnExport = (names: readonly string[], fields: readonly (string | undefined)[] = names): boolean =>
  names.some((name) => name.trim().toLowerCase() === 'has_password') ||
  ['code', 'url', 'version'].every((name) => names.includes(name)) ||
  MARKS.filter((mark) => fields.includes(mark)).length > 1;
