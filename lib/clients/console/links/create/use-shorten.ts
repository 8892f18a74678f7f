import { useRef, useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { formatLinkId, isCode, listLowerCases } from '../../../../../lambdas/contract/codes.js';
import { hasErrorCode } from '../../../sdk/errors.js';
import { copy } from '../../controls/button.js';
import { toast } from '../../controls/toast.js';
import { useAction, useMounted } from '../../loading/use-action.js';
import { useSession } from '../../session/session.js';
import type { Made } from './created-link.js';
import { blankDraft, buildPatch, type Draft } from '../edit/draft.js';
import { toEdits } from './existing-link.js';
import { isSaved, type Edits } from '../edit/merge.js';
import { nameLink } from '../name.js';
import { blankNaming, findDomain, toNamingFields, type Naming } from './naming-fields.js';

const blankForm = { draft: blankDraft, naming: blankNaming };
type ShortenForm = typeof blankForm;

/** The form that shortens a URL, and what came of it: a link that is ready, or one that was there already. */
export function useShorten() {
  const { api, me, domains } = useSession();
  const mounted = useMounted();
  const [form, setForm] = useState(blankForm);
  const [made, setMade] = useState<Made>();
  const [existing, setExisting] = useState<{ found: Link; typed: Edits; sent: ShortenForm }>();
  // A request whose answer was lost may have made the link. Sent again with the same key, it gets that link.
  const idempotencyKeys = useRef(new Map<string, string>()).current;

  function finish(sent: ShortenForm, link: Link, outcome: Made['outcome']) {
    if (!mounted.current) {
      toast(`Your link is ${nameLink(link.id)}.`);
      return;
    }
    // The next address may have been typed in the meantime.
    setForm((now) => (now === sent ? { ...blankForm, naming: { ...blankNaming, domain: sent.naming.domain } } : now));
    setExisting(undefined);
    setMade({ link, outcome, copied: false });
    void copy(link.short_url).then((copied) => setMade((now) => (now?.link === link ? { ...now, copied } : now)));
  }

  /** The ids that a link with the typed alias can have. */
  function listAliasIds(naming: Naming): string[] {
    const typed = naming.alias.trim().normalize('NFC');
    const codes = findDomain(domains, naming)?.ignore_case ? listLowerCases(typed) : [typed];
    return codes.filter(isCode).map((code) => formatLinkId(code, naming.domain || undefined));
  }

  /** If the link in the way cannot be read, the error alone is still true. */
  async function findInTheWay(ids: readonly string[]): Promise<Link | undefined> {
    for (const id of ids) {
      const link = await api.getLink(id).catch(() => undefined);
      if (link) return link;
    }
    return undefined;
  }

  const shorten = useAction(async (sent: ShortenForm) => {
    setForm(sent);
    setMade(undefined);
    setExisting(undefined);
    const patch = buildPatch(blankDraft, sent.draft);
    const typed: Edits = Object.fromEntries(Object.entries(sent.draft).filter(([name]) => name in patch));
    const body = { url: '', ...patch, ...toNamingFields(sent.naming) };
    const request = JSON.stringify(body);
    const key = idempotencyKeys.get(request) ?? crypto.randomUUID();
    idempotencyKeys.set(request, key);
    const aliasIds = listAliasIds(sent.naming);

    const link = await api.createLink(body, key).catch(async (error: unknown) => {
      const found = hasErrorCode(error, 'alias_conflict') && (await findInTheWay(aliasIds));
      if (found && found.owner === me.owner) setExisting({ found, typed, sent });
      throw error;
    });
    idempotencyKeys.delete(request);
    if (!link.reused) {
      finish(sent, link, 'created');
      return;
    }

    if (body.external_id && aliasIds.length > 0 && !aliasIds.includes(link.id)) {
      throw new Error(`Your link ${nameLink(link.id)} has this external id already, so the alias was not used.`);
    }
    // The API returns a link only if it has the password that was sent, but overlooks most other settings.
    const unchecked = { ...typed, password: undefined };
    if (isSaved(link, toEdits(link, unchecked))) {
      finish(sent, link, 'reused');
      return;
    }
    if (!mounted.current) throw new Error(`You already have ${nameLink(link.id)}, with other settings.`);
    setExisting({ found: link, typed: unchecked, sent });
  }, 'Shortening');

  const change = (changes: Partial<Draft>) => setForm((now) => ({ ...now, draft: { ...now.draft, ...changes } }));
  const rename = (changes: Partial<Naming>) => setForm((now) => ({ ...now, naming: { ...now.naming, ...changes } }));
  return { form, change, rename, shorten, made, existing, finish };
}
