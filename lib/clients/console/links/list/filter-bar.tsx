import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Select, TextField } from '../../controls/fields.js';
import { TagField } from '../../controls/tag-field.js';
import { capitalised } from '../../format.js';
import { useLoad } from '../../loading/use-load.js';
import { useSession } from '../../session/session.js';
import { setQuery, type Query } from '../../shell/route.js';
import { readFilter } from './address-filter.js';
import { statusMeanings } from '../status.js';

const TYPING_PAUSE_MS = 250;

const statuses = [
  ['', 'Any status'] as const,
  ...Object.keys(statusMeanings).map((status) => [status, capitalised(status)] as const),
];

export function FilterBar(props: { query: Query; everyone: boolean; children: ComponentChildren }) {
  const { query, everyone, children } = props;
  const { domains } = useSession();
  return (
    <div class="filters" role="search">
      <TypedFilter name="q" label="Search" placeholder="Search links" query={query} />
      {everyone && <OwnerFilter query={query} />}
      <TypedFilter
        name="tag"
        label="Tag"
        query={query}
        owner={everyone ? (readFilter(query.owner) ?? '*') : undefined}
      />
      <Select
        label="Status"
        bare
        options={statuses}
        value={query.status ?? ''}
        onValue={(status) => setQuery({ status })}
      />
      {domains.length > 1 && (
        <Select
          label="Domain"
          bare
          options={[['', 'Any domain'], ...domains.map(({ name }) => [name, name] as const)]}
          value={query.domain ?? ''}
          onValue={(domain) => setQuery({ domain })}
        />
      )}
      {children}
    </div>
  );
}

function OwnerFilter({ query }: { query: Query }) {
  const { api } = useSession();
  const owners = useLoad(() => api.listOwners(), [], { refresh: false }).data?.owners;
  return <TypedFilter name="owner" label="Owner" query={query} suggestions={owners?.map(({ owner }) => owner)} />;
}

interface TypedProps {
  readonly name: 'q' | 'owner' | 'tag';
  readonly label: string;
  readonly placeholder?: string;
  readonly suggestions?: readonly string[];
  /** Whose tags are offered. */
  readonly owner?: string;
  readonly query: Query;
}

/** A filter that takes effect when the typing pauses. */
function TypedFilter({ name, label, placeholder = label, suggestions, owner, query }: TypedProps) {
  const applied = query[name] ?? '';
  const [text, setText] = useState(applied);

  useLayoutEffect(() => setText((typed) => (typed.trim() === applied ? typed : applied)), [applied]);
  useEffect(() => {
    if (text.trim() === applied) return undefined;
    const timer = setTimeout(() => setQuery({ [name]: text.trim() }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, applied]);

  const field = {
    type: 'search',
    bare: true,
    verbatim: true,
    label,
    placeholder,
    value: text,
    onValue: setText,
  } as const;
  return name === 'tag' ? <TagField {...field} owner={owner} /> : <TextField {...field} suggestions={suggestions} />;
}
