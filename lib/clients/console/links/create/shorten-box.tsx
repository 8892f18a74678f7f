import { useLayoutEffect, useRef } from 'preact/hooks';
import { hasErrorCode } from '../../../sdk/errors.js';
import { TextField } from '../../controls/fields.js';
import { Form, Submit } from '../../controls/form.js';
import { Problem } from '../../loading/states.js';
import { CreatedLink } from './created-link.js';
import { DraftFields } from '../edit/draft-fields.js';
import { DraftSections } from '../edit/draft-sections.js';
import { blankDraft } from '../edit/draft.js';
import { ExistingLink } from './existing-link.js';
import { CodeFields, DomainField } from './naming-fields.js';
import { useShorten } from './use-shorten.js';

export function ShortenBox() {
  const { form, change, rename, shorten, made, existing, finish } = useShorten();
  const error = made || existing ? undefined : shorten.error;
  const aliases = hasErrorCode(shorten.error, 'alias_conflict') ? (shorten.error.body.suggestions ?? []) : [];
  const suggestions = aliases.map((alias) => (
    <button type="button" key={alias} onClick={() => shorten.run({ ...form, naming: { ...form.naming, alias } })}>
      Use {alias}
    </button>
  ));

  // The emptied options fold away, so that the new link and the field for the next are on screen together.
  const options = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    const details = options.current;
    if (!made || !details?.open || form.draft !== blankDraft) return;
    if (details.contains(document.activeElement)) details.querySelector('summary')?.focus();
    details.open = false;
    details.closest('section')?.scrollIntoView({ block: 'nearest' });
  }, [made?.link]);

  return (
    <section class="card padded shorten" aria-label="Shorten a link">
      <Form class="stack" onSubmit={() => shorten.run(form)}>
        <div class="shorten-line">
          <TextField
            label="Long URL"
            placeholder="Paste a long URL"
            bare
            verbatim
            inputMode="url"
            required
            autofocus={matchMedia('(pointer: fine)').matches}
            value={form.draft.url}
            onValue={(url) => change({ url })}
          />
          <DomainField naming={form.naming} onChange={rename} />
          <Submit busy={shorten.busy}>Shorten</Submit>
        </div>
        <details ref={options}>
          <summary>More options</summary>
          <div class="fields">
            <CodeFields naming={form.naming} onChange={rename} />
            <DraftFields draft={form.draft} onChange={change} />
          </div>
          <DraftSections draft={form.draft} onChange={change} />
          <Submit busy={shorten.busy}>Create link</Submit>
        </details>
        <Problem message={error?.message}>{suggestions}</Problem>
      </Form>
      <div aria-live="polite">
        {made && <CreatedLink {...made} />}
        {existing && (
          <ExistingLink {...existing} onDone={(link, outcome) => finish(existing.sent, link, outcome)}>
            {suggestions}
          </ExistingLink>
        )}
      </div>
    </section>
  );
}
