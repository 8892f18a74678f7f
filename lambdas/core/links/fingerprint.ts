import { hashPassword } from '../access/passwords.js';
import { digest } from '../platform/tokens.js';

/** What a claim keeps of the request that first used its idempotency key. */
export interface StoredFingerprint {
  readonly fingerprint?: string;
  /** The name of a secret, and the password's hash with that secret. Empty without a password, and absent in format 2. */
  readonly password_check?: string;
}

/** Two requests get the same hash if they differ only in the order of their fields, or in fields that are null. */
const hashFields = (fields: object): string =>
  digest(
    Object.entries(fields)
      .filter(([, value]) => value != null)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );

const nameSecret = (secret: string): string => digest('name', secret).slice(0, 8);

/**
 * Tells a repeat from another request. A repeat is not charged, so this must not run scrypt. It hashes the password
 * with a secret that no table holds, so that a claim is no quick way to guess it.
 */
export class Fingerprint {
  readonly stored: Required<StoredFingerprint>;

  /**
   * @param salt Differs for each owner and idempotency key.
   * @param secrets The first is used, and all are accepted.
   */
  constructor(
    private readonly fields: { readonly password?: string | null },
    private readonly salt: string,
    private readonly secrets: readonly string[],
  ) {
    const { password } = fields;
    this.stored = {
      fingerprint: hashFields({ ...fields, password: password ? true : undefined }),
      password_check: password ? this.checkWith(secrets[0] ?? '') : '',
    };
  }

  async matches({ fingerprint, password_check }: StoredFingerprint): Promise<boolean> {
    const { password } = this.fields;
    if (password && password_check === undefined) {
      return fingerprint === hashFields({ ...this.fields, password: await hashPassword(password, this.salt) });
    }
    // Once that secret has been replaced, the other fields decide alone.
    const secret = this.secrets.find((each) => password_check?.startsWith(nameSecret(each)));
    return fingerprint === this.stored.fingerprint && (!secret || password_check === this.checkWith(secret));
  }

  private checkWith(secret: string): string {
    return nameSecret(secret) + digest(secret, this.salt, this.fields.password?.normalize('NFC'));
  }
}
