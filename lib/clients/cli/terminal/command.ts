import { Command } from 'commander';
import type { Io } from './terminal.js';
import { escapeControlsInLines } from './text.js';

/** A command that prints its help and its errors to `io`, and throws a CommanderError where it would exit. */
export const createCommand = (name: string, { stdout, stderr }: Io): Command =>
  new Command(name).exitOverride().configureOutput({
    writeOut: (text) => stdout.write(text),
    writeErr: (text) => stderr.write(text),
    getOutHelpWidth: () => stdout.columns ?? 80,
    getErrHelpWidth: () => stderr.columns ?? 80,
    outputError: (text, write) => write(escapeControlsInLines(text)),
  });
