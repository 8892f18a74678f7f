import { useMutation } from '@tanstack/preact-query';
import { useRef, useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { truncate } from '../../../sdk/text.js';
import { describeError } from '../../api/error-text.js';
import { bindFields } from '../../controls/bind-field.js';
import { copy } from '../../controls/button.js';
import { toast, toastFailure } from '../../controls/toast.js';
import { useMounted } from '../../controls/use-mounted.js';
import { withoutScheme } from '../../format.js';
import { useSession } from '../../session/session.js';
import { blankDraft } from '../edit/draft.js';
import type { Made } from './created-link.js';
import { blankNaming } from './naming-fields.js';
import { shorten, toRequest, type ShortenForm } from './shorten.js';

const blankForm: ShortenForm = { draft: blankDraft, naming: blankNaming };

const abridge = (url: string) => truncate(withoutScheme(url.trim()), 60);

/**
 * The form that shortens a URL, and what came of it. The next URL can be sent while one is under way. The box shows the
 * outcome of the latest, and a toast tells of any other.
 */
export function useShorten() {
  const session = useSession();
  const mounted = useMounted();
  const [form, setForm] = useState(blankForm);
  const [made, setMade] = useState<Made>();
  const typedUrl = useRef('');
  typedUrl.current = form.draft.url;
  const latest = useRef<ShortenForm>(undefined);
  const underWay = useRef(new Set<string>()).current;
  // A request whose answer was lost may have made the link. Sent again with the same key, it gets that link.
  const idempotencyKeys = useRef(new Map<string, string>()).current;
  const isShown = (sent: ShortenForm) => mounted.current && latest.current === sent;

  function finish(sent: ShortenForm, link: Link, outcome: Made['outcome'], note?: string) {
    if (!isShown(sent)) {
      toast(`Your link is ${describeLinkId(link.id)}, for ${abridge(link.url)}.`);
      return;
    }
    // The next address may have been typed in the meantime.
    setForm((now) => (now === sent ? { ...blankForm, naming: { ...blankNaming, domain: sent.naming.domain } } : now));
    setMade({ link, outcome, note, copied: false });
    void copy(link.short_url).then((copied) => setMade((now) => (now?.link === link ? { ...now, copied } : now)));
  }

  const { mutate, data, variables, error, isPending } = useMutation({
    async mutationFn(sent: ShortenForm) {
      const request = JSON.stringify(toRequest(sent));
      const key = idempotencyKeys.get(request) ?? crypto.randomUUID();
      idempotencyKeys.set(request, key);
      try {
        const result = await shorten(session, sent, key);
        idempotencyKeys.delete(request);
        if (result.outcome !== 'in the way') finish(sent, result.link, result.outcome);
        else if (isShown(sent)) return result;
        else throw new Error(`You already have ${describeLinkId(result.link.id)}, with other settings.`);
      } catch (thrown) {
        // Beside a field that holds another URL by now, the error would seem to be about that one.
        if (isShown(sent) && typedUrl.current === sent.draft.url) throw thrown;
        toastFailure(`Shortening ${abridge(sent.draft.url)} failed. ${describeError(thrown)}`);
      } finally {
        underWay.delete(request);
      }
      return undefined;
    },
  });

  function submit(sent: ShortenForm) {
    const request = JSON.stringify(toRequest(sent));
    if (underWay.has(request)) return;
    underWay.add(request);
    latest.current = sent;
    setForm(sent);
    setMade(undefined);
    mutate(sent);
  }

  return {
    form,
    bind: bindFields(form.draft, (changes) => setForm((now) => ({ ...now, draft: { ...now.draft, ...changes } }))),
    bindNaming: bindFields(form.naming, (changes) =>
      setForm((now) => ({ ...now, naming: { ...now.naming, ...changes } })),
    ),
    submit,
    isPending,
    error,
    made,
    existing: data && !made ? { ...data, onDone: finish.bind(undefined, variables) } : undefined,
  };
}
