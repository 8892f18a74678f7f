// A file that follows an earlier import, with its failed rows or with late ones, must be read as that one was.
import type { RetryingClient } from '../sdk/batches.js';
import { limits } from '../../../lambdas/contract/limits.js';
import { paginate } from '../sdk/paging.js';
import { quote, tryParseJson } from '../sdk/text.js';
import { ImportError } from './errors.js';
import type { FileScan } from './file-scan.js';
import type { ImportOptions } from './options.js';
import type { RowReader } from './reading/row-reader.js';
import { isRecord } from './values/scalars.js';
import { deriveCode } from './writing/derived-code.js';
import type { LinkWriter } from './writing/link-writer.js';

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

/** The column by which these rows were merged before. It asks if only their URL has been, for other recipients. */
export async function findMergeColumn(
  scan: FileScan,
  writer: LinkWriter,
  client: RetryingClient,
): Promise<string | undefined> {
  const { options, sample, target } = scan;
  const late = sample.find(({ hasCode, cells }) => !hasCode && !cells.external_id);
  if (!late || options.uniqueBy !== undefined || options.shareLinks) return undefined;
  const owner = options.owner ?? writer.me.owner;
  const isMerged = (url: string, { code, external_id: id }: { code: string; external_id: string | null }) =>
    id && [deriveCode([owner, url, id]).toLowerCase(), /\((\w+)\)$/.exec(id)?.[1]].includes(code.toLowerCase());

  const tries = sample.flatMap(({ url, cells, unread }) =>
    unread.map(async ([name, cell]) => {
      const { link } = await writer.find({ code: deriveCode([owner, url, cell]), domain: target.place(cells).domain });
      return link && name;
    }),
  );
  const column = (await Promise.all(tries)).find(Boolean);
  if (column) return column;

  let pages = 0;
  for await (const { links } of paginate((page) =>
    client.listLinks({ ...page, owner, q: late.url.slice(0, limits.search) }),
  )) {
    if (links.some((link) => link.url === late.url && isMerged(link.url, link))) {
      throw new ImportError(`In an earlier import, each recipient got a link of their own to ${quote(late.url)}.`, {
        hint: 'For a link each, give --unique-by and the column that tells them apart. For one link, give --share-links.',
        question: {
          text: 'For a link each, which column tells the rows apart?',
          choices: [
            ...late.unread.map(([name]) => ({ label: name, answer: { uniqueBy: name } })),
            { label: 'None, they share a link', answer: { shareLinks: true } },
          ],
        },
      });
    }
    if (++pages === MAX_PAGES) break;
  }
  return undefined;
}
