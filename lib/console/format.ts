// Numbers and times follow the viewer's locale and zone.

export const viewerZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

export const formatCount = (count: number): string => count.toLocaleString();

export const pluralise = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatDate = (time: string): string =>
  new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The viewer's wall clock as `2031-01-01T09:00`, which is what date and time inputs hold. */
export const wallClock = (time: Date): string =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export const withoutScheme = (url: string): string => url.replace(/^https?:\/\//, '');

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
