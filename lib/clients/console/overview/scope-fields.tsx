import { useQuery } from '@tanstack/preact-query';
import { can } from '../../../../lambdas/contract/permissions.js';
import { tagsQuery } from '../api/queries.js';
import { Select, TextField } from '../controls/fields.js';
import { OwnerField } from '../controls/owner-field.js';
import { useTyped } from '../controls/use-typed.js';
import { readFilter } from '../links/list/address-filter.js';
import { useSession } from '../session/session.js';
import { pushQuery, setQuery, type Query } from '../shell/route.js';

const choices = [
  ['', 'Yours'],
  ['*', 'Everyone’s'],
  ['named', 'One owner’s'],
] as const;

const read = (text: string | undefined) => readFilter(text) ?? '';

/** Which links the address asks for, and the fields' text. `owner` is empty for the viewer's, and `*` for everyone's. */
export function useScope(query: Query) {
  const { me } = useSession();
  const owner = can(me, 'read') ? read(query.owner) : '';
  const name = owner === '*' ? '' : owner;
  const tag = read(query.tag);
  const nameField = useTyped(name, (typed) => typed && pushQuery({ owner: typed }));
  // A tag that is typed with pauses is one step for Back.
  const tagField = useTyped(tag, (typed) => (tag && typed ? setQuery : pushQuery)({ tag: typed }));
  const isTyping = read(nameField.value) !== name || read(tagField.value) !== tag;
  return { owner, name, tag, nameField, tagField, isTyping };
}

export function ScopeFields({ owner, name, nameField, tagField }: ReturnType<typeof useScope>) {
  const { api, me } = useSession();
  // Suggestions are a convenience, so the field works without them if they cannot be loaded.
  const tags = useQuery(tagsQuery(api, owner || undefined)).data;
  return (
    <div class="wrap gap-l inline-form scope">
      {can(me, 'read') && (
        <Select<string>
          label="Whose links"
          options={choices}
          value={name ? 'named' : owner}
          onValue={(whose) => pushQuery({ owner: whose === 'named' ? me.owner : whose })}
        />
      )}
      {name && <OwnerField listedOnly {...nameField} />}
      <TextField
        label="Tag"
        placeholder="Any tag"
        verbatim
        suggestions={tags?.tags.map((each) => each.tag) ?? []}
        {...tagField}
      />
      {tags?.complete === false && <p class="hint whole-line">Only some tags are suggested, but you can type any.</p>}
    </div>
  );
}
