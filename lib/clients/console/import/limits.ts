/** The result is held in the tab's memory. The command has no limit. */
export const MAX_ROWS = 50_000;
export const MAX_MEGABYTES = 50;
