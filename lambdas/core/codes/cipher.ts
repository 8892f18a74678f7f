import { FF1 } from '@noble/ciphers/ff1.js';
import { CODE_ALPHABET, CODE_LENGTH } from '../../contract/tables.js';

const RADIX = CODE_ALPHABET.length;

export const CODE_SPACE = RADIX ** CODE_LENGTH;

export const looksGenerated = (code: string): boolean =>
  code.length === CODE_LENGTH && Array.from(code).every((letter) => CODE_ALPHABET.includes(letter));

/** Maps counter ids to codes one-to-one with a key (NIST FF1), so that one code reveals nothing about the next. */
export class CodeCipher {
  private readonly ff1: ReturnType<typeof FF1>;

  constructor(hexKey: string) {
    this.ff1 = FF1(RADIX, Uint8Array.from(Buffer.from(hexKey, 'hex')));
  }

  encrypt(id: number): string {
    if (id >= CODE_SPACE) throw new RangeError('Every code has been given out.');
    const digits = Array.from(
      { length: CODE_LENGTH },
      (_, at) => Math.floor(id / RADIX ** (CODE_LENGTH - 1 - at)) % RADIX,
    );
    return this.ff1
      .encrypt(digits)
      .map((digit) => CODE_ALPHABET[digit])
      .join('');
  }

  /** @param code One that `looksGenerated`. */
  decrypt(code: string): number {
    const digits = Array.from(code, (letter) => CODE_ALPHABET.indexOf(letter));
    return this.ff1.decrypt(digits).reduce((id, digit) => id * RADIX + digit, 0);
  }
}
