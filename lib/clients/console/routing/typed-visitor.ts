import { describeVisitor, type Visitor } from '../../../../lambdas/contract/visitor.js';
import { describeUnknown } from './typed-list.js';
import { countries, languages } from '../../../../lambdas/contract/vocabulary.js';

/** Choosing a system chooses its usual device too, so that the two describe a visitor who exists. */
export const usualDevices: Record<Visitor['system'], Visitor['device']> = {
  '': '',
  ios: 'mobile',
  android: 'mobile',
  windows: 'desktop',
  macos: 'desktop',
  linux: 'desktop',
};

/** A made-up visitor, as the check's form holds one. */
export type TypedVisitor = Pick<Visitor, 'country' | 'system' | 'device' | 'language' | 'query'> & { time: string };

export const blankVisitor: TypedVisitor = {
  country: '',
  system: 'ios',
  device: 'mobile',
  language: '',
  query: '',
  time: '',
};

/** The query that a browser would send for `a=b`, `?a=b` or a whole URL. */
function normaliseQuery(text: string): string {
  const typed = text.trim();
  const address = /^https?:\/\//i.test(typed) && URL.canParse(typed) ? typed : `https://h/?${typed.replace(/^\?/, '')}`;
  return new URL(address).search.slice(1);
}

/** The visitor that the service would see, or what is wrong with the form. */
export function readVisitor(typed: TypedVisitor): Visitor | { fault: string } {
  const [countryText, languageText] = [typed.country.trim(), typed.language.trim()];
  const country = countryText && countries.findCode(countryText);
  if (country === undefined) return { fault: describeUnknown(countryText, countries) };
  // A list is taken for a whole Accept-Language header.
  const language = /^$|[,;]/.test(languageText) ? languageText : languages.findCode(languageText);
  if (language === undefined) return { fault: describeUnknown(languageText, languages) };

  const visitor = describeVisitor({
    header: (name) => (name === 'accept-language' ? language : ''),
    address: '',
    query: normaliseQuery(typed.query),
    time: typed.time ? Date.parse(typed.time) : Date.now(),
  });
  return { ...visitor, country, system: typed.system, device: typed.device };
}
