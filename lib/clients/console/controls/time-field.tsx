import { viewerZoneName, wallClock } from '../format.js';
import { useTypedAs } from './bind-field.js';
import { TextField, type TextProps } from './fields.js';

/** Its value is an ISO time in UTC, which is typed in the viewer's zone. `empty` is what an empty field stands for. */
export function TimeField({ empty, ...field }: TextProps & { empty?: string }) {
  const typed = useTypedAs(
    { value: field.value ?? '', onValue: field.onValue },
    (time) => time && wallClock(new Date(time)),
    (text) => text && new Date(text).toISOString(),
  );
  const hint = `In ${viewerZoneName}.${empty ? ` Leave empty for ${empty}.` : ''}`;
  return <TextField {...field} {...typed} type="datetime-local" max="9999-12-31T23:59" hint={hint} />;
}
