/** What the user asked for must be fixed first. Nothing was changed. */
export class InputError extends Error {}
