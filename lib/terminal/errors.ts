export const exitCodes = {
  /** The service refused, or some rows or links failed. */
  failed: 1,
  /** The command line, a setting or the input file must be mended first. Nothing was changed. */
  usage: 2,
  /** The service could not be reached, or stayed busy for longer than the command would wait. */
  unavailable: 3,
} as const;

/** Ends the command. Its message is for the user, and gives the cause and the mend. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly kind: keyof typeof exitCodes = 'failed',
  ) {
    super(message);
  }
}

export const usageError = (message: string): CommandError => new CommandError(message, 'usage');

export const getMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));
