/** Things that have a code, and that people may also call by name. */
export interface Vocabulary {
  /** What one of them is called, such as `country`. */
  readonly noun: string;
  /** The code, as the API stores it, for a name or a code in any letter case. Undefined if it is neither. */
  readonly findCode: (typed: string) => string | undefined;
  /** In the viewer's language. */
  readonly getName: (code: string) => string;
  readonly suggestNames: (start: string) => string[];
}

const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');
const PAIRS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
const MAX_SUGGESTIONS = 8;

const fold = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Intl can name a code but not list them, so every pair of letters is tried, on first use. */
function createNames(type: 'region' | 'language', toCode: (pair: string) => string | undefined) {
  const create = (locale?: string, style?: 'short') => new Intl.DisplayNames(locale, { type, style, fallback: 'none' });
  let ownNames: Intl.DisplayNames | undefined;
  // Made on first use, because loading the names slows a function's cold start.
  const getOwn = () => (ownNames ??= create());
  let index: Map<string, string> | undefined;
  const getIndex = () => {
    const codes = () => PAIRS.flatMap((pair) => toCode(pair) ?? []);
    const listNames = (names: Intl.DisplayNames) => codes().map((code) => [fold(names.of(code) ?? ''), code] as const);
    index ??= new Map([create('en', 'short'), create('en'), getOwn()].flatMap(listNames).filter(([name]) => name));
    return index;
  };
  const getName = (code: string) => {
    try {
      return getOwn().of(code) ?? code;
    } catch {
      // The API takes language tags that Intl finds malformed.
      return code;
    }
  };
  const suggestNames = (typed: string) => {
    const start = fold(typed);
    const found = start ? [...getIndex()].filter(([name]) => name.startsWith(start)) : [];
    return [...new Set(found.map(([, code]) => getName(code)))].sort().slice(0, MAX_SUGGESTIONS);
  };
  return { getOwn, getName, suggestNames, findByName: (typed: string) => getIndex().get(fold(typed)) };
}

/** False for a code that has been replaced, such as `DD` by `DE`. */
const isCurrent = (locale: string): boolean => Intl.getCanonicalLocales(locale)[0] === locale;

/** Regions that Intl names, but that have no code in ISO 3166. */
const NOT_COUNTRIES = 'AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ'.split(' ');
const OTHER_COUNTRY_NAMES = new Map(Object.entries({ usa: 'US', uae: 'AE', turkey: 'TR', czechrepublic: 'CZ' }));

function toCountryCode(typed: string): string | undefined {
  const code = typed.toUpperCase();
  const isKnown = /^[A-Z]{2}$/.test(code) && regionNames.getOwn().of(code) !== undefined;
  return isKnown && isCurrent(`und-${code}`) && !NOT_COUNTRIES.includes(code) ? code : undefined;
}

const regionNames = createNames('region', toCountryCode);
const languageNames = createNames('language', (pair) => (isCurrent(pair) ? pair : undefined));

export const countries: Vocabulary = {
  ...regionNames,
  noun: 'country',
  findCode: (typed) => toCountryCode(typed) ?? regionNames.findByName(typed) ?? OTHER_COUNTRY_NAMES.get(fold(typed)),
};

export const languages: Vocabulary = {
  ...languageNames,
  noun: 'language',
  // A browser knows fewer languages than the API, which has the last word on a tag.
  findCode(typed) {
    const tag = typed.toLowerCase().replaceAll('_', '-');
    return /^[a-z]{2,3}(-[a-z\d]{2,8}){0,3}$/.test(tag) ? tag : languageNames.findByName(typed);
  },
};
