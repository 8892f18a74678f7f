import { quote } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { isRecord } from '../values/scalars.js';
import { findField, matchColumns } from './columns.js';
import { describeSyntaxError, type JsonItems } from './json-reader.js';
import type { Source } from './source.js';

interface List {
  readonly path: string;
  readonly items: readonly unknown[];
}

const MAX_DEPTH = 4;

const isUrl = (value: unknown): boolean => typeof value === 'string' && /^https?:\/\//i.test(value);

/** In `{"links": [...]}`, the key that could name a URL names the list. */
export function isLinkRecord(value: unknown, options: ImportOptions): boolean {
  if (!isRecord(value)) return false;
  return typeof Object.values(value)[matchColumns(Object.keys(value), options).indexOf('url')] === 'string';
}

/** The lists that `isItem` finds something in. An object of objects counts as a list. */
function findLists(value: unknown, isItem: (item: unknown) => boolean, path: readonly string[] = []): List[] {
  if (typeof value !== 'object' || value === null || path.length > MAX_DEPTH) return [];
  const items: unknown[] = Object.values(value);
  const isList = Array.isArray(value) || items.every(isRecord);
  if (isList && items.some(isItem)) return [{ path: path.join('.'), items }];
  return Object.entries(value).flatMap(([name, part]) => findLists(part, isItem, [...path, name]));
}

function findLinks(document: unknown, options: ImportOptions): readonly unknown[] {
  const isLink = (item: unknown): boolean => isLinkRecord(item, options);
  const entries = isRecord(document) ? Object.entries(document) : [];
  if (entries.length > 0 && entries.every(([code, url]) => isUrl(url) && findField(code) !== 'url')) {
    return entries.map(([code, url]) => ({ code, url }));
  }
  if (isLink(document)) return [document];

  const holdsUrl = (item: unknown): boolean => isRecord(item) && Object.values(item).some(isUrl);
  const lists = [isLink, holdsUrl, isUrl].map((test) => findLists(document, test)).find(({ length }) => length) ?? [];
  const [list] = lists;
  if (!list) throw new ImportError('The JSON document holds no list of links.');
  if (lists.length > 1) {
    const paths = lists.slice(0, 5).map(({ path }) => quote(path));
    throw new ImportError(`The JSON document holds several lists of links: ${paths.join(', ')}. Save each as a file.`);
  }
  return list.items;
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
  const links = findLinks(document, options);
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
