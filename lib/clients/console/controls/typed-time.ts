import { wallClock } from '../format.js';

/** A time as a form holds it. */
export interface TypedTime {
  /** In the viewer's time zone, or empty. */
  readonly text: string;
  /** The API's time, with the seconds that `text` cannot show. */
  readonly saved?: string;
}

export const toTypedTime = (saved?: string | null): TypedTime =>
  saved ? { text: wallClock(new Date(saved)), saved } : { text: '' };

/** An ISO time in UTC, which is exactly the saved one unless the text was changed. */
export function readTime({ text, saved }: TypedTime): string | undefined {
  if (text === toTypedTime(saved).text) return saved;
  return text ? new Date(text).toISOString() : undefined;
}
