import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { CONSOLE_PATH } from '../../contract/routes.js';
import { nonEmptyText } from './fields.js';

const sha256 = z.string().regex(/^[\w-]{43}$/, 'must be 43 characters of base64url');
const team = nonEmptyText(limits.name);

/** What a sign-in is for. */
export const Login = z.object({
  return_to: z
    .string()
    .max(limits.returnTo)
    .regex(
      new RegExp(`^${CONSOLE_PATH}(#/[!"$-~]*)?$`),
      `must be a page of this console, such as ${CONSOLE_PATH}#/keys`,
    )
    .optional()
    .describe('The page of the console to end at.'),
  team: team.optional().describe('By default, someone in several teams is asked.'),
  port: z.coerce.number().int().min(1024).max(65_535).optional().describe('Where a command listens on 127.0.0.1.'),
  challenge: sha256.optional().describe("With `port`: the SHA-256 of the command's verifier, in base64url."),
});

/** Not strict, because a provider's portal adds parameters of its own. */
export const LoginQuery = Login.extend({
  prompt: z.literal('login').optional().describe('Has the provider ask who is signing in, even if it remembers.'),
  here: z.literal('1').optional().describe('Added by the first redirect, which leads to the default domain.'),
}).refine(({ port, challenge }) => !port === !challenge, 'must have both "port" and "challenge", or neither');

export const CallbackQuery = z.object({ state: z.string().optional(), code: z.string().optional() });

export const NewSession = z.strictObject({
  grant: sha256,
  team,
  verifier: z.string().min(43).max(128).optional().describe("A command's proof. A browser's is in its cookie."),
});

export const SignInMethods = z.object({ single_sign_on: z.boolean() });
