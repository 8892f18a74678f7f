// Browsers spell one language in several ways. The origin lists them in the plan, so the edge only compares text.
import { WHOLE_TAG } from './choose.js';

/** Each current code with the one that it replaced, which Android and some browsers still send. */
const SYNONYMS = [
  ['he', 'iw'],
  ['id', 'in'],
  ['yi', 'ji'],
  ['fil', 'tl'],
  ['jv', 'jw'],
  ['ro', 'mo'],
];

/** The members of a macrolanguage that browsers send. A browser that sends `no` means Bokmål, so `nb` covers that. */
const COVERED_LANGUAGES = new Map([
  ['no', ['nb', 'nn']],
  ['nb', ['no']],
  ['zh', ['yue']],
  ['fa', ['prs']],
  ['ku', ['ckb']],
]);

/** Where a language's region stands for its script. Intl can tell a region's script, but cannot list the regions. */
const SCRIPT_REGIONS = new Map([
  ['zh', ['CN', 'SG', 'MY', 'TW', 'HK', 'MO']],
  ['sr', ['RS', 'BA', 'XK', 'ME']],
]);

/** Languages that people in one country write in both Latin and Cyrillic. */
const IN_TWO_SCRIPTS = ['sr', 'bs', 'uz', 'az'];

/** `419` is the only group of countries that browsers offer. */
const LATIN_AMERICA = 'AR BO CL CO CR CU DO EC GT HN MX NI PA PE PR PY SV UY VE'.split(' ');

const MAX_REMEMBERED = 5000;
const remembered = new Map<string, readonly string[]>();

const listLanguages = (language: string): string[] => [
  ...(SYNONYMS.find((codes) => codes.includes(language)) ?? [language]),
  ...(COVERED_LANGUAGES.get(language) ?? []),
];

const findUsualScript = (language: string, region?: string): string | undefined =>
  new Intl.Locale(language, { region }).maximize().script;

/** For a tag with a region: the same with and without its script. */
function listRegionEndings({ language, script }: Intl.Locale, region: string): string[] {
  const usual = findUsualScript(language, region);
  if (!usual || (script && script !== usual)) return [script ? `-${script}-${region}` : `-${region}`];
  const scripts = !script && IN_TWO_SCRIPTS.includes(language) ? ['Latn', 'Cyrl'] : [usual];
  return [
    `-${region}`,
    ...scripts.map((each) => `-${each}-${region}`),
    ...(SCRIPT_REGIONS.get(language)?.includes(region) ? [`-${usual}${WHOLE_TAG}`] : []),
    ...(region === '419' ? LATIN_AMERICA.map((country) => `-${country}`) : []),
  ];
}

/** For a tag with only a script: the tags that imply that script. */
function listScriptEndings(locale: Intl.Locale, script: string): string[] {
  const { language } = locale;
  const regions = SCRIPT_REGIONS.get(language) ?? [locale.maximize().region ?? []].flat();
  return [
    `-${script}`,
    ...regions.filter((region) => findUsualScript(language, region) === script).map((region) => `-${region}`),
    ...(findUsualScript(language) === script ? [WHOLE_TAG] : []),
  ];
}

function listSpellings(tag: string): string[] {
  if (!tag.includes('-')) return listLanguages(tag);
  // The API also takes tags with variants, and tags that Intl finds malformed. Those cover only themselves,
  // and so does `und`, which names no language.
  if (!/^(?!und-)[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?$/.test(tag)) return [];
  const locale = new Intl.Locale(tag);
  const { language, script = '', region } = locale;
  const endings = region ? listRegionEndings(locale, region) : listScriptEndings(locale, script);
  return listLanguages(language).flatMap((each) =>
    endings
      // Cantonese by itself implies the other script than Chinese does.
      .filter((ending) => ending !== WHOLE_TAG || findUsualScript(each) === script)
      .map((ending) => (each + ending).toLowerCase()),
  );
}

/**
 * What a rule's tag covers besides itself, such as `zh-hant-hk` for `zh-hk`. Each also covers the tags that start with
 * it, unless it ends in `WHOLE_TAG`.
 *
 * @param tag In lower case.
 */
export function listRelatedTags(tag: string): readonly string[] {
  let related = remembered.get(tag);
  if (!related) {
    // Intl is slow, and every redirect that misses the edge's cache makes its plan anew.
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(tag, (related = listSpellings(tag).filter((other) => other !== tag)));
  }
  return related;
}
