import * as z from 'zod';
import { roles, type Role } from '../../../lambdas/contract/permissions.js';
import { SettingsError } from './check.js';
import { between, describeFault, fields, known, text } from './kinds.js';
import { owner } from './oidc-kind.js';

export interface ApiKeyProps {
  /** The team whose links the key makes and sees. */
  readonly owner: string;
  /** @default 'author' */
  readonly role?: Role;
  /** @default - the service's `createsPerHour`; no limit for an admin */
  readonly createsPerHour?: number;
}

const apiKey = fields({
  // It becomes part of a secret's name.
  id: known(text('up to 64 letters, digits, _ and -', /^[\w-]{1,64}$/)),
  owner: known(owner),
  role: z.enum(roles, `one of ${roles.join(', ')}`).default('author'),
  createsPerHour: known(between(1, 100_000_000)).optional(),
});

export type ApiKey = z.output<typeof apiKey>;

export function checkApiKey(id: string, props: ApiKeyProps): ApiKey {
  const given = { ...props, id };
  const { data, error } = apiKey.safeParse(given, { reportInput: true });
  if (error) throw new SettingsError(describeFault(`addApiKey('${id}')`, given, error));
  return data;
}
