import { useRef, useState } from 'preact/hooks';
import type { Link } from '../../../lambdas/api/types.js';
import { hasErrorCode } from '../../client/errors.js';
import { Button, copy, CopyButton } from '../controls/button.js';
import { TextField } from '../controls/fields.js';
import { Form, Submit } from '../controls/form.js';
import { Icon } from '../controls/icon.js';
import { useDialog } from '../controls/use-dialog.js';
import { withoutScheme } from '../format.js';
import { Problem } from '../loading/states.js';
import { useAction } from '../loading/use-action.js';
import { useSession } from '../session/session.js';
import { DraftFields } from './draft-fields.js';
import { blankDraft, diffDrafts, type Draft } from './draft.js';
import { QrDialog } from './qr-dialog.js';

const blankForm = { draft: blankDraft, alias: '' };

export function ShortenBox() {
  const { api } = useSession();
  const [form, setForm] = useState(blankForm);
  const [made, setMade] = useState<{ link: Link; copied: boolean }>();
  // A request whose answer was lost may have made the link. Sent again with the same key, it gets that link.
  const idempotencyKeys = useRef(new Map<string, string>()).current;
  const change = (changes: Partial<Draft>) => setForm((now) => ({ ...now, draft: { ...now.draft, ...changes } }));

  const shorten = useAction(async (sent: typeof form) => {
    setForm(sent);
    setMade(undefined);
    const body = { url: '', ...diffDrafts(blankDraft, sent.draft), alias: sent.alias.trim() || undefined };
    const request = JSON.stringify(body);
    const key = idempotencyKeys.get(request) ?? crypto.randomUUID();
    idempotencyKeys.set(request, key);
    const link = await api.createLink(body, key);
    idempotencyKeys.delete(request);
    // The next address may have been typed in the meantime.
    setForm((now) => (now === sent ? blankForm : now));
    setMade({ link, copied: false });
    void copy(link.short_url).then((copied) => setMade((now) => (now?.link === link ? { link, copied } : now)));
  });
  const suggestions = hasErrorCode(shorten.error, 'alias_conflict') ? (shorten.error.body.suggestions ?? []) : [];

  return (
    <section class="card padded shorten" aria-label="Shorten a link">
      <Form class="stack" onSubmit={() => shorten.run(form)}>
        <div class="shorten-line">
          <TextField
            label="Long URL"
            placeholder="Paste a long URL"
            bare
            verbatim
            required
            autofocus={matchMedia('(pointer: fine)').matches}
            value={form.draft.url}
            onValue={(url) => change({ url })}
          />
          <Submit busy={shorten.busy}>Shorten</Submit>
        </div>
        <details>
          <summary>More options</summary>
          <div class="fields">
            <TextField
              label="Alias"
              placeholder="spring-sale"
              hint={`Comes after ${location.host}/ and can never change. Leave empty for a random code.`}
              verbatim
              value={form.alias}
              onValue={(alias) => setForm((now) => ({ ...now, alias }))}
            />
            <DraftFields draft={form.draft} onChange={change} />
          </div>
        </details>
        <Problem message={shorten.error?.message}>
          {suggestions.map((alias) => (
            <button type="button" onClick={() => shorten.run({ ...form, alias })}>
              Use {alias}
            </button>
          ))}
        </Problem>
      </Form>
      <div aria-live="polite">{made && <CreatedLink {...made} />}</div>
    </section>
  );
}

function CreatedLink({ link, copied }: { link: Link; copied: boolean }) {
  const [dialog, open] = useDialog();
  return (
    <div class="made">
      <Icon name="check" />
      <div>
        <a href={link.short_url} target="_blank" rel="noreferrer">
          {withoutScheme(link.short_url)}
        </a>
        <p class="hint">
          {link.reused ? 'You already had this link, so it was left as it is.' : 'Your link is ready.'}
          {copied && ' Copied to the clipboard.'}
        </p>
      </div>
      <div class="actions">
        <CopyButton text={link.short_url} />
        <Button icon="qr" label="QR code" onClick={() => open((close) => <QrDialog link={link} onClose={close} />)} />
      </div>
      {dialog}
    </div>
  );
}
