// A file that follows an earlier import, with its failed rows or with late ones, must be read as that one was.
import type { Link } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import type { ApiClient } from '../sdk/api-client.js';
import { paginate } from '../sdk/paging.js';
import { quote, tryParseJson } from '../sdk/text.js';
import { ImportError } from './errors.js';
import { askForRecipients } from './file-remarks.js';
import type { FileScan } from './file-scan.js';
import type { ImportOptions } from './options.js';
import type { RowReader } from './reading/row-reader.js';
import { isRecord } from './values/scalars.js';
import { deriveCode } from './writing/derived-code.js';
import { toSecondId } from './writing/edits.js';

const TEXTS = ['uniqueBy', 'dateOrder', 'tz', 'decimalMark', 'base', 'owner', 'domain'];
const SWITCHES = ['shareLinks', 'hasTwins', 'isRespelt'];
/** Each page of a search examines an owner's next thousand links. */
const MAX_PAGES = 10;

const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((text) => typeof text === 'string');

/** Those that say what the rows mean. None of them lets an import change a link. */
const pickCarried = (options: object): ImportOptions =>
  Object.fromEntries(
    Object.entries(options).filter(([name, value]: [string, unknown]) => {
      if (name === 'ignore' || name === 'column')
        return Array.isArray(value) && value.length > 0 && (name === 'ignore' ? [value] : value).every(isTexts);
      return typeof value === 'string' ? TEXTS.includes(name) : value === true && SWITCHES.includes(name);
    }),
  );

/** The cell `import_options` of a result file, if there is anything to carry. */
export function formatCarried({ options, dateOrder, census, isRespelt }: FileScan): string | undefined {
  const text = JSON.stringify(pickCarried({ hasTwins: census.hasTwins, isRespelt, ...options, dateOrder }));
  return text === '{}' ? undefined : text;
}

export async function readCarried(reader: RowReader): Promise<ImportOptions | undefined> {
  const at = reader.names.indexOf('import_options');
  for await (const { cells } of at < 0 ? [] : reader.rows()) {
    const value = tryParseJson(cells[at] ?? '');
    if (isRecord(value)) return pickCarried(value);
  }
  return undefined;
}

/** Whether an import made the link for a recipient. */
const isMerged = ({ owner, url, code, external_id: id }: Link): boolean =>
  id !== null &&
  (deriveCode([owner, url, id]).toLowerCase() === code.toLowerCase() || id.endsWith(toSecondId('', code)));

/** Throws a question if the rows' URL has had a merge, since a late recipient would share a link with the next one. */
export async function checkNotMerged({ options, sample }: FileScan, owner: string, client: ApiClient): Promise<void> {
  if (!sample || options.uniqueBy !== undefined || options.shareLinks) return;
  const { url, columns } = sample;
  let pages = 0;
  for await (const { links } of paginate((page) =>
    client.listLinks({ ...page, owner, q: url.slice(0, limits.search) }),
  )) {
    if (links.some((link) => link.url === url && isMerged(link))) {
      const message = `In an earlier import, each recipient got a link of their own to ${quote(url)}.`;
      throw new ImportError(message, askForRecipients(columns));
    }
    if (++pages === MAX_PAGES) return;
  }
}
