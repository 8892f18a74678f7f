import type * as z from 'zod';
import type { Role } from '../../../lambdas/contract/permissions.js';
import { grantFields } from './oidc-schemas.js';
import { parseSetting } from './parse.js';
import { fields, text } from './schemas.js';
import { hasToken, known } from './token-schemas.js';

export interface ApiKeyProps {
  /** The team whose links the key makes and sees. */
  readonly owner: string;
  /** @default 'author' */
  readonly role?: Role;
  /** @default - the service's `createsPerHour`; no limit for an admin */
  readonly createsPerHour?: number;
}

const apiKey = known(
  fields({
    // It becomes part of a secret's name.
    id: text('up to 64 letters, digits, _ and -', /^[\w-]{1,64}$/),
    ...grantFields,
    role: grantFields.role.default('author'),
  }),
);

export type ApiKey = z.output<typeof apiKey>;

export const checkApiKey = (id: string, props: ApiKeyProps): ApiKey =>
  parseSetting(`addApiKey('${id}')`, apiKey, { ...props, id }, ({ input }) => hasToken(input));
