import { randomInt } from 'node:crypto';
import { findCodeFault, getFirstSegment, isOwnPath } from '../../contract/codes.js';
import { limits } from '../../contract/limits.js';
import { quote } from '../platform/api-error.js';
import { fieldError } from '../platform/field-error.js';
import { foldCase } from './spellings.js';

/** Words that visitors would mistake for the operator's own pages. */
const OFFICIAL_WORDS = ['api', 'admin', 'login'];

const ADVICE = `Use 1 to ${limits.alias} letters, digits, "_" and "-", with dots and slashes only between them.`;

export class AliasRules {
  private readonly official: ReadonlySet<string>;

  constructor(operatorsWords: readonly string[]) {
    this.official = new Set([...OFFICIAL_WORDS, ...operatorsWords].map((word) => foldCase(word)));
  }

  /** A reserved word also reserves the paths under it, and the aliases that it would find with `ignoreCase`. */
  readonly isReserved = (code: string): boolean =>
    isOwnPath(code) || [code, getFirstSegment(code)].some((word) => this.official.has(foldCase(word)));

  /** @param alias In NFC. */
  check(alias: string, mayUseReserved: boolean): void {
    const fault = findCodeFault(alias);
    if (fault) {
      const size = Array.from(alias).length > limits.alias && ({ code: 'too_long', maximum: limits.alias } as const);
      const message = `The alias ${fault}. ${ADVICE}`;
      throw fieldError('invalid_alias', { path: ['alias'], code: alias ? 'invalid' : 'empty', ...size, message });
    }
    const reserved = (why: string) =>
      fieldError('reserved_alias', { path: ['alias'], code: 'reserved', message: `${quote(alias)} is ${why}.` });
    if (isOwnPath(alias)) throw reserved("one of the service's own paths. Choose another alias");
    if (!mayUseReserved && this.isReserved(alias)) throw reserved('reserved. Choose another alias, or ask an admin');
  }

  /** Valid aliases similar to this one. Each has a dash, so none can be a generated code. */
  suggestVariants(alias: string): string[] {
    const endings = [2, 3, new Date().getUTCFullYear(), randomInt(10, 100), randomInt(100, 1000), randomInt(1e4, 1e5)];
    const shorten = (by: number) => Array.from(alias).slice(0, limits.alias - by);
    return endings
      .map((ending) => `${shorten(`-${ending}`.length).join('')}-${ending}`)
      .filter((variant) => !this.isReserved(variant));
  }
}
