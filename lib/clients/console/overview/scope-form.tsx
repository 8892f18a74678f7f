import { can } from '../../../../lambdas/contract/permissions.js';
import { Select, TextField } from '../controls/fields.js';
import { Form } from '../controls/form.js';
import { OwnerField } from '../controls/owner-field.js';
import { useDraft } from '../controls/use-draft.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';
import { pushQuery } from '../shell/route.js';

interface Scope {
  /** Empty for the viewer's own links, and `*` for everyone's. */
  readonly owner: string;
  readonly tag: string;
}

const choices = [
  ['', 'Yours'],
  ['*', 'Everyone’s'],
  ['named', 'One owner’s'],
] as const;

/** Text applies on submit and not as it is typed, because each report for a tag searches the links. */
export function ScopeForm({ owner, tag }: Scope) {
  const { api, me } = useSession();
  const isNamed = owner !== '' && owner !== '*';
  const [draft, change] = useDraft({ whose: isNamed ? 'named' : owner, name: isNamed ? owner : '', tag });
  // Suggestions are a convenience, so the form works without them if they cannot be loaded.
  const tags = useLoad(() => api.listTags(owner || undefined), [owner], { refresh: false }).data;

  const apply = (whose: string) => pushQuery({ owner: whose === 'named' ? draft.name : whose, tag: draft.tag.trim() });
  function chooseWhose(whose: string) {
    change({ whose });
    if (whose !== 'named') apply(whose);
  }

  return (
    <Form class="inline-form scope" onSubmit={() => apply(draft.whose)}>
      {can(me, 'read') && (
        <Select<string> label="Whose links" options={choices} value={draft.whose} onValue={chooseWhose} />
      )}
      {draft.whose === 'named' && <OwnerField listedOnly value={draft.name} onValue={(name) => change({ name })} />}
      <TextField
        label="Tag"
        placeholder="Any tag"
        verbatim
        suggestions={tags?.tags.map((each) => each.tag) ?? []}
        value={draft.tag}
        onValue={(text) => change({ tag: text })}
      />
      <button type="submit">Apply</button>
      {tags?.complete === false && <p class="hint">Only some tags are suggested, but you can type any.</p>}
    </Form>
  );
}
