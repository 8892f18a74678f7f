import { parseBulkEdit, type BulkEdit } from '../../../sdk/campaign/change.js';
import { InputError } from '../../../sdk/errors.js';
import type { Bind } from '../../controls/bind-field.js';
import { Select } from '../../controls/fields.js';
import { readTags, TagField } from '../../controls/tag-field.js';
import { TimeField } from '../../controls/time-field.js';

const kinds = [
  ['tag', 'Add tags'],
  ['untag', 'Remove tags'],
  ['disable', 'Disable'],
  ['enable', 'Enable'],
  ['expire', 'Expire now'],
  ['schedule', 'Expire at a time'],
  ['keep', 'Never expire'],
] as const;

interface EditDraft {
  readonly kind: (typeof kinds)[number][0];
  readonly tags: string;
  readonly expires: string;
}

export const blankEdit: EditDraft = { kind: 'tag', tags: '', expires: '' };

export function readEdit({ kind, expires, ...draft }: EditDraft): BulkEdit {
  const tags = readTags(draft.tags);
  if ((kind === 'tag' || kind === 'untag') && tags.length === 0) throw new InputError('Enter a tag.', ['tags']);
  const edits: Record<EditDraft['kind'], BulkEdit> = {
    tag: { addTags: tags },
    untag: { removeTags: tags },
    disable: { disabled: true },
    enable: { disabled: false },
    expire: { expires: 'now' },
    schedule: { expires: expires || undefined },
    keep: { expires: null },
  };
  return parseBulkEdit(edits[kind]);
}

/** @param owner Whose tags are offered. */
export function EditFields({ bind, owner }: { bind: Bind<EditDraft>; owner: string | undefined }) {
  const kind = bind('kind').value;
  const hint = 'With commas between. Other tags stay.';
  return (
    <div class="fields">
      <Select label="Change" options={kinds} {...bind('kind')} />
      {(kind === 'tag' || kind === 'untag') && (
        <TagField label="Tags" hint={hint} required owner={owner} kept={[]} {...bind('tags')} />
      )}
      {kind === 'schedule' && <TimeField label="Expires" required {...bind('expires')} />}
    </div>
  );
}
