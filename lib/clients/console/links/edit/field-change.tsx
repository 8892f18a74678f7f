import type { Rule, SplitVariant } from '../../../../../lambdas/contract/rules.js';
import { formatValue, nameField, nameFields } from '../../../sdk/field-words.js';
import { LongText } from '../../controls/long-text.js';
import { capitalised, formatTime } from '../../format.js';
import { describeRules, describeSplit, RouteList } from '../../routing/route-list.js';
import { redirects } from './draft-fields.js';

/** For the `conflicts` of an undo. */
export const describeLeftAlone = (conflicts: readonly string[]): string =>
  `Left alone, because of a later change: ${nameFields(conflicts)}.`;

interface Props {
  readonly field: string;
  /** Null for a field at its default, as is `to`. */
  readonly from: unknown;
  readonly to: unknown;
  /** The link was created with it, so nothing came before. */
  readonly isFirst?: boolean;
}

/** How one field of a link changed, or would. */
export function FieldChange({ field, from, to, isFirst }: Props) {
  if (field === 'has_password') {
    return (
      <p class="muted">
        Password: <span class="now">{to ? (from ? 'changed' : 'set') : 'removed'}</span>
      </p>
    );
  }
  const label = capitalised(nameField(field));
  if (field === 'rules' || field === 'split') {
    const list = (value: unknown) => (
      <RouteList routes={field === 'rules' ? describeRules(value as Rule[]) : describeSplit(value as SplitVariant[])} />
    );
    return (
      <div class="muted">
        {label}:{hasItems(to) ? <div class="now">{list(to)}</div> : <span class="now"> removed</span>}
        {hasItems(from) && (
          <details>
            <summary>{label} before this change</summary>
            {list(from)}
          </details>
        )}
      </div>
    );
  }
  return (
    <p class="muted">
      {label}:{' '}
      {!isFirst && (
        <>
          <LongText text={describe(field, from)} /> →{' '}
        </>
      )}
      <LongText class="now" text={describe(field, to)} />
    </p>
  );
}

function describe(field: string, given: unknown): string {
  if ((field === 'expires_at' || field === 'starts_at') && typeof given === 'string') return formatTime(given);
  const text = formatValue(field, given);
  return (field === 'redirect_status' && redirects.find(([status]) => String(status) === text)?.[1]) || text;
}

/** The history has null for a list that is empty, and a link has the list. */
const hasItems = (value: unknown) => Array.isArray(value) && value.length > 0;
