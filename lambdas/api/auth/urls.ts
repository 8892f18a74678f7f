import type * as z from 'zod';
import { CONSOLE_PATH, LOGIN_PATH } from '../../contract/routes.js';
import type { LoginQuery } from '../schemas/auth.js';
import type { PendingLogin } from './cookies.js';

const formatQuery = (values: Readonly<Record<string, string | number | undefined>>): string =>
  new URLSearchParams(
    Object.entries(values).flatMap(([name, value]): [string, string][] => (value ? [[name, String(value)]] : [])),
  ).toString();

export const toLoginUrl = (baseUrl: string, query: z.output<typeof LoginQuery>): string =>
  `${baseUrl}${LOGIN_PATH}?${formatQuery({ ...query, here: 1 })}`;

/** Hands the grant to whoever began the sign-in: the command's listener, or the console. */
export function toFinishUrl(
  baseUrl: string,
  { attempt, login: { port, challenge, return_to } }: PendingLogin,
  team: string,
): string {
  const grant = attempt.state;
  return port
    ? `http://127.0.0.1:${port}/?${formatQuery({ grant, team, challenge })}`
    : `${baseUrl}${CONSOLE_PATH}#${formatQuery({ grant, team, return_to })}`;
}
