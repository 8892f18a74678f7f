import type { Bound } from '../../controls/bind-field.js';
import { Select, TextField } from '../../controls/fields.js';
import type { Draft } from './draft.js';

const choices = [
  ['keep', 'Keep the password'],
  ['change', 'Change the password'],
  ['remove', 'Remove the password'],
] as const;

const startingValues = { keep: undefined, change: '', remove: null };

/** @param isSet Whether the link has a password now. */
export function PasswordFields({ isSet, value, onValue }: Bound<Draft['password']> & { isSet: boolean }) {
  const choice = value === undefined ? 'keep' : value === null ? 'remove' : 'change';
  const choose = (chosen: typeof choice) => onValue(startingValues[chosen]);
  return (
    <div class="stack">
      {isSet && <Select label="Password" options={choices} value={choice} onValue={choose} />}
      {(!isSet || choice === 'change') && (
        <TextField
          label={isSet ? 'New password' : 'Password'}
          path="password"
          type="password"
          // Browsers ignore `off` on a password, and would fill in a saved API key.
          autocomplete="new-password"
          hint="Visitors must enter it. It is never shown again."
          required={isSet}
          value={value}
          onValue={onValue}
        />
      )}
    </div>
  );
}
