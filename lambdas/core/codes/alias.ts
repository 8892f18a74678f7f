import { randomInt } from 'node:crypto';
import { CODE_PATTERN } from '../../contract/links.js';
import { ApiError, quote } from '../platform/api-error.js';
import { isRoutedWord } from './path.js';

/** Words that visitors would mistake for the operator's own pages. */
const OFFICIAL_WORDS = ['api', 'admin', 'login'];

export class AliasRules {
  private readonly official: ReadonlySet<string>;

  constructor(operatorsWords: readonly string[]) {
    this.official = new Set([...OFFICIAL_WORDS, ...operatorsWords].map((word) => word.toLowerCase()));
  }

  readonly isReserved = (code: string): boolean => isRoutedWord(code) || this.official.has(code.toLowerCase());

  check(alias: string, mayUseReserved: boolean): void {
    if (!CODE_PATTERN.test(alias)) {
      const stray = /[^\w-]/u.exec(alias)?.[0];
      const cause = stray === undefined ? `has ${alias.length} characters` : `holds ${quote(stray)}`;
      throw new ApiError('invalid_alias', `The alias ${cause}. Use 1 to 64 of A-Z, a-z, 0-9, "_" and "-".`);
    }
    if (isRoutedWord(alias)) {
      throw new ApiError('reserved_alias', `${quote(alias)} is one of the service's own paths. Choose another alias.`);
    }
    if (!mayUseReserved && this.isReserved(alias)) {
      throw new ApiError('reserved_alias', `${quote(alias)} is reserved. Choose another alias, or ask an admin.`);
    }
  }

  /** Valid aliases similar to this one. Each has a dash, so none can be a generated code. */
  suggestVariants(alias: string): string[] {
    const endings = [2, 3, new Date().getUTCFullYear(), randomInt(10, 100), randomInt(100, 1000), randomInt(1e4, 1e5)];
    return endings
      .map((ending) => `${alias.slice(0, 63 - String(ending).length)}-${ending}`)
      .filter((variant) => !this.isReserved(variant));
  }
}
