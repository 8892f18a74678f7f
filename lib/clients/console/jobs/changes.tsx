import type { JobResult } from '../../../../lambdas/api/types.js';
import { listChanges } from '../../sdk/field-words.js';
import { FieldChange } from '../links/edit/field-change.js';
import { UrlChange } from './url-change.js';

/** The old and the new value of each field that a job has changed in a link, or would. */
export function Changes({ changes }: { changes: JobResult['changes'] }) {
  const { moderation, ...fields } = changes;
  return (
    <>
      {listChanges(fields).map(({ field, label, from, to }) =>
        field.endsWith('url') && typeof from === 'string' && typeof to === 'string' ? (
          <UrlChange key={label} label={label} from={from} to={to} />
        ) : (
          <FieldChange key={field} field={field} from={from} to={to} />
        ),
      )}
      {moderation && <p class="muted">An admin’s clearance ends with the new destination.</p>}
    </>
  );
}
