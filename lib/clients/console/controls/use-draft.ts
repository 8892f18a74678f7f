import { useLayoutEffect, useState } from 'preact/hooks';

/** The fields of a form that applies on submit. All start again when `applied` changes, as with Back or a link. */
export function useDraft<Fields extends Readonly<Record<string, string>>>(applied: Fields) {
  const [draft, setDraft] = useState(applied);
  useLayoutEffect(() => setDraft(applied), Object.values(applied));
  const change = (changes: Partial<Fields>) => setDraft((fields) => ({ ...fields, ...changes }));
  return [draft, change] as const;
}
