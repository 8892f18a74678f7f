import type * as z from 'zod';
import { toStoredSettings } from '../../contract/link-fields.js';
import { hasTag } from '../../contract/search.js';
import type { Caller } from '../../core/access/caller.js';
import type { ParseUrls, StoredChange } from '../../core/jobs/change.js';
import { checkConsistent } from '../../core/links/consistency.js';
import { checkOwner } from '../../core/links/edit-rules.js';
import { quote } from '../../core/platform/api-error.js';
import { fieldError, type Fault } from '../../core/platform/field-error.js';
import type { LinkChange } from '../schemas/jobs.js';

type Sent = z.output<typeof LinkChange>;

function findContradiction(change: Sent): Fault | undefined {
  const { add_tags = [], remove_tags = [], expire_now, replace, ...fields } = change;
  if (Object.keys(fields).length + add_tags.length + remove_tags.length === 0 && !expire_now && !replace) {
    return { path: [], code: 'empty', message: 'The change is empty. Say what to change.' };
  }
  const both = add_tags.find((tag) => hasTag(remove_tags, tag));
  if (both !== undefined) {
    return { path: ['add_tags'], code: 'invalid', message: `The tag ${quote(both)} cannot be both added and removed.` };
  }
  if (expire_now && fields.expires_at !== undefined) {
    return { path: ['expire_now'], code: 'invalid', message: 'A change cannot both expire now and set the expiry.' };
  }
  if (replace && replace.from === replace.to) {
    return { path: ['replace', 'to'], code: 'invalid', message: 'The new text is the same as the text to find.' };
  }
  return undefined;
}

/** Throws for a change that could be valid for no link. The result leaves out the password. */
export function parseChange(sent: Sent, caller: Caller, parseUrls: ParseUrls): StoredChange {
  const contradiction = findContradiction(sent);
  if (contradiction) throw fieldError('invalid_request', contradiction);
  checkOwner(caller, sent.owner);
  const { password, ...change } = sent;
  const settings = parseUrls(toStoredSettings(change));
  const end = change.expire_now && { expires_at: new Date().toISOString() };
  checkConsistent({ url: '', owner: '', ...settings, ...end }, settings);
  // The table would drop an undefined setting, which is one to clear.
  const entries = Object.entries<unknown>(settings).map(([name, value]) => [name, value ?? null] as const);
  return { ...change, ...Object.fromEntries(entries) };
}
