import { DAY_MS } from '../../../../lambdas/contract/time.js';
import { Select, TextField } from '../controls/fields.js';
import { viewerZoneName, wallClock } from '../format.js';

export interface TypedExpiry {
  /** `longest` leaves it to the service: never, or the most for a person's own key. */
  readonly days: number | 'longest' | 'chosen';
  readonly day: string;
}

const PRESET_DAYS = [7, 30, 90, 365];

const getDayIn = (days: number): string => wallClock(new Date(Date.now() + days * DAY_MS)).slice(0, 10);

export function readExpiry({ days, day }: TypedExpiry): string | undefined {
  if (days === 'longest') return undefined;
  return new Date(days === 'chosen' ? `${day}T23:59:59.999` : Date.now() + days * DAY_MS).toISOString();
}

interface Props {
  readonly mostDays?: number;
  readonly value: TypedExpiry;
  readonly onValue: (value: TypedExpiry) => void;
}

export function KeyExpiryField({ mostDays, value, onValue }: Props) {
  const presets = PRESET_DAYS.filter((days) => days < (mostDays ?? Infinity) || days === value.days);
  return (
    <>
      <Select<TypedExpiry['days']>
        label="Expires"
        path="expires_at"
        hint={mostDays && `A key of your own lasts at most ${mostDays} days.`}
        options={[
          ...presets.map((days) => [days, `In ${days} days`] as const),
          ['longest', mostDays ? `In ${mostDays} days` : 'Never'],
          ['chosen', 'On a day of my choice…'],
        ]}
        value={value.days}
        onValue={(days) => onValue({ ...value, days })}
      />
      {value.days === 'chosen' && (
        <TextField
          label="Last day"
          path="expires_at"
          hint={`It works until that day ends in ${viewerZoneName}.`}
          type="date"
          required
          // These grey out the other days in the browser's calendar.
          min={getDayIn(0)}
          max={mostDays ? getDayIn(mostDays) : '9999-12-30'}
          value={value.day}
          onValue={(day) => onValue({ ...value, day })}
        />
      )}
    </>
  );
}
