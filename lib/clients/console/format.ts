// Numbers and times follow the viewer's locale and zone.

export const viewerZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** As people know it: "India Standard Time", where the browser's id is `Asia/Calcutta`. */
export const viewerZoneName =
  viewerZone === 'UTC'
    ? viewerZone
    : (new Intl.DateTimeFormat(undefined, { timeZoneName: 'longGeneric' })
        .formatToParts()
        .find(({ type }) => type === 'timeZoneName')?.value ?? viewerZone);

export const formatCount = (count: number): string => count.toLocaleString();

export const pluralise = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatDate = (time: string): string =>
  new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });

/** Calendar dates such as `2031-01-01` parse as UTC, so any other zone could shift them by a day. */
export const formatDays = (from: string, to: string): string =>
  new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' }).formatRange(
    new Date(from),
    new Date(to),
  );

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const formatList = (items: readonly string[]): string => new Intl.ListFormat('en').format(items);

/** The viewer's wall clock as `2031-01-01T09:00`, which is what date and time inputs hold. */
export const wallClock = (time: Date): string =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export const withoutScheme = (url: string): string => url.replace(/^https?:\/\//, '');

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Browsers replace the other characters that a file's name cannot hold. */
export const toFileName = (name: string): string => name.replaceAll('/', '-');
