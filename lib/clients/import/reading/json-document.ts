import { quote } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { isRelative, looksLikeUrl } from '../values/destination.js';
import { isRecord } from '../values/scalars.js';
import { findField, matchColumns } from './columns.js';
import { describeSyntaxError, type JsonItems } from './json-reader.js';
import { convertRedirectionExport } from './redirection-plugin.js';
import type { Source } from './source.js';

interface List {
  readonly path: string;
  readonly items: object;
}

const MAX_DEPTH = 4;
/** One link has no more URLs than this. */
const MAX_URLS_OF_A_LINK = 5;
/** Keys that say what a URL is for, and so are no codes. */
const ROLE = /^(from|to|src|source|dest|dst|old|new|long|short)(_?(url|link|path))?$/i;

const isUrl = (value: unknown): boolean => typeof value === 'string' && /^(https?:\/\/|\/)/i.test(value);

const holdsUrl = (item: unknown): boolean => isRecord(item) && Object.values(item).some(isUrl);

/** In `{"links": [...]}`, the key that could name a URL names the list. */
const isLinkRecord = (value: unknown, options: ImportOptions): boolean =>
  isRecord(value) && typeof Object.values(value)[matchColumns(Object.keys(value), options).indexOf('url')] === 'string';

/** An object of codes and their URLs. A few values that are no URLs fail alone. */
function isCodeMap(value: unknown, { column = [] }: ImportOptions): value is Record<string, unknown> {
  if (!isRecord(value) || column.some(([, name]) => name in value)) return false;
  const codes = Object.keys(value).filter((key) =>
    [looksLikeUrl, isRelative].some((test) => typeof value[key] === 'string' && test(value[key])),
  );
  if (codes.length <= Object.keys(value).length / 2 || codes.every((code) => ROLE.test(code))) return false;
  return codes.length > MAX_URLS_OF_A_LINK || !codes.some((code) => findField(code) === 'url');
}

/** The lists that `isItem` finds something in. An object of objects counts as a list. */
function findLists(value: unknown, isItem: (item: unknown) => boolean, path: readonly string[] = []): List[] {
  if (typeof value !== 'object' || value === null || path.length > MAX_DEPTH) return [];
  const items: unknown[] = Object.values(value);
  const isList = Array.isArray(value) || items.every(isRecord);
  if (isList && items.some(isItem)) return [{ path: path.join('.'), items: value }];
  return Object.entries(value).flatMap(([name, part]) => findLists(part, isItem, [...path, name]));
}

/** Whether an object is one link, whatever its keys are called, and no container of links. */
export const isOneLink = (value: unknown, options: ImportOptions): boolean =>
  !isCodeMap(value, options) &&
  (isLinkRecord(value, options) || (holdsUrl(value) && findLists(value, holdsUrl).length === 0));

function findLinks(document: unknown, options: ImportOptions): readonly unknown[] {
  const isLink = (item: unknown): boolean => isLinkRecord(item, options);
  const [only, other] = isRecord(document) ? Object.values(document) : [];
  const map = other === undefined && isRecord(only) && !isLink(only) ? only : document;
  if (isCodeMap(map, options)) return Object.entries(map).map(([code, url]) => ({ code, url }));
  if (isOneLink(document, options)) return [document];

  const lists = [isLink, holdsUrl, isUrl].map((test) => findLists(document, test)).find(({ length }) => length) ?? [];
  const [list] = lists;
  if (!list) throw new ImportError('The JSON document holds no list of links.');
  if (lists.length > 1) {
    const paths = lists.slice(0, 5).map(({ path }) => quote(path));
    throw new ImportError(`The JSON document holds several lists of links: ${paths.join(', ')}. Save each as a file.`);
  }
  if (Array.isArray(list.items)) return list.items;
  // The keys may be the codes, which the user is asked about if the links have none.
  return Object.entries(list.items).map(([key, item]) => ({ object_key: key, ...(item as object) }));
}

/** One JSON document, read whole: a list of links, wherever in it that is, or an object of codes and their URLs. */
export async function readJsonDocument(source: Source, options: ImportOptions): Promise<JsonItems> {
  const text = await source.readAll();
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw new ImportError(`The file starts like a JSON document, but is not valid JSON${describeSyntaxError(error)}.`);
  }
  const links = convertRedirectionExport(document) ?? findLinks(document, options);
  return {
    unit: 'item',
    *list() {
      for (const [index, item] of links.entries()) {
        const value = typeof item === 'string' ? { url: item } : item;
        yield { line: index + 1, text: JSON.stringify(value), value };
      }
    },
  };
}
