import { parseBulkEdit, type BulkEdit } from '../../../sdk/campaign/change.js';
import { Select, TextField } from '../../controls/fields.js';
import { TagField } from '../../controls/tag-field.js';
import { splitTags } from '../../controls/tags.js';
import { readTime } from '../../controls/typed-time.js';
import { viewerZoneName } from '../../format.js';

const kinds = [
  ['tag', 'Add tags'],
  ['untag', 'Remove tags'],
  ['disable', 'Disable'],
  ['enable', 'Enable'],
  ['expire', 'Expire now'],
  ['schedule', 'Expire at a time'],
  ['keep', 'Never expire'],
] as const;

export interface EditDraft {
  readonly kind: (typeof kinds)[number][0];
  readonly tags: string;
  readonly time: string;
}

export const blankEdit: EditDraft = { kind: 'tag', tags: '', time: '' };

export function readEdit({ kind, time, ...draft }: EditDraft): BulkEdit {
  const tags = splitTags(draft.tags).filter(Boolean);
  if ((kind === 'tag' || kind === 'untag') && tags.length === 0) throw new Error('Enter a tag.');
  const edits: Record<EditDraft['kind'], BulkEdit> = {
    tag: { addTags: tags },
    untag: { removeTags: tags },
    disable: { disabled: true },
    enable: { disabled: false },
    expire: { expires: 'now' },
    schedule: { expires: readTime({ text: time }) },
    keep: { expires: null },
  };
  return parseBulkEdit(edits[kind]);
}

interface Props {
  readonly draft: EditDraft;
  /** Whose tags are offered. */
  readonly owner: string | undefined;
  readonly onChange: (draft: EditDraft) => void;
}

export function EditFields({ draft, owner, onChange }: Props) {
  const { kind } = draft;
  return (
    <div class="fields">
      <Select label="Change" options={kinds} value={kind} onValue={(chosen) => onChange({ ...draft, kind: chosen })} />
      {(kind === 'tag' || kind === 'untag') && (
        <TagField
          label="Tags"
          hint="With commas between. Other tags stay."
          required
          owner={owner}
          kept={[]}
          value={draft.tags}
          onValue={(tags) => onChange({ ...draft, tags })}
        />
      )}
      {kind === 'schedule' && (
        <TextField
          label="Expires"
          type="datetime-local"
          max="9999-12-31T23:59"
          hint={`In ${viewerZoneName}.`}
          required
          value={draft.time}
          onValue={(time) => onChange({ ...draft, time })}
        />
      )}
    </div>
  );
}
