import { viewerZoneName } from '../format.js';
import { TextField } from './fields.js';
import type { TypedTime } from './typed-time.js';

interface Props {
  readonly label: string;
  /** What an empty field stands for. */
  readonly empty: string;
  readonly path?: string;
  readonly required?: boolean;
  readonly form?: string;
  readonly value: TypedTime;
  readonly onValue: (value: TypedTime) => void;
}

export function TimeField({ empty, value, onValue, ...rest }: Props) {
  return (
    <TextField
      {...rest}
      type="datetime-local"
      max="9999-12-31T23:59"
      hint={`In ${viewerZoneName}. Leave empty for ${empty}.`}
      value={value.text}
      onValue={(text) => onValue({ ...value, text })}
    />
  );
}
