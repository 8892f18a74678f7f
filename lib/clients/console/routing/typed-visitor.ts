import { describeVisitor, type Visitor } from '../../../../lambdas/contract/visitor.js';
import { readTime, toTypedTime, type TypedTime } from '../controls/typed-time.js';
import { describeUnknown } from './typed-list.js';
import { normaliseQuery } from './typed-url.js';
import { countries, languages } from './vocabulary.js';

/** A made-up visitor, as the check's form holds one. */
export interface TypedVisitor extends Pick<Visitor, 'country' | 'system' | 'device' | 'language' | 'query'> {
  readonly time: TypedTime;
}

/** Choosing a system chooses its usual device too, so that the two describe a visitor who exists. */
export const usualDevices: Record<Visitor['system'], Visitor['device']> = {
  '': '',
  ios: 'mobile',
  android: 'mobile',
  windows: 'desktop',
  macos: 'desktop',
  linux: 'desktop',
};

export const blankVisitor: TypedVisitor = {
  country: '',
  system: 'ios',
  device: usualDevices.ios,
  language: '',
  query: '',
  time: toTypedTime(),
};

/** The visitor that the service would see, or what is wrong with the form. */
export function readVisitor(typed: TypedVisitor): Visitor | { fault: string } {
  const [countryText, languageText] = [typed.country.trim(), typed.language.trim()];
  const country = countryText && countries.findCode(countryText);
  if (country === undefined) return { fault: describeUnknown(countryText, countries) };
  // A list is taken for a whole Accept-Language header.
  const language = /^$|[,;]/.test(languageText) ? languageText : languages.findCode(languageText);
  if (language === undefined) return { fault: describeUnknown(languageText, languages) };

  const time = readTime(typed.time);
  const visitor = describeVisitor({
    header: (name) => (name === 'accept-language' ? language : ''),
    address: '',
    query: normaliseQuery(typed.query),
    time: time ? Date.parse(time) : Date.now(),
  });
  return { ...visitor, country, system: typed.system, device: typed.device };
}
