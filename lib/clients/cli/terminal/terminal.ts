import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { escapeControls, escapeControlsInLines } from './text.js';

type Output = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** All that a command takes from its process. */
export interface Io {
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: NodeJS.ProcessEnv;
  readonly platform: NodeJS.Platform;
  readonly ppid: number;
  cwd(): string;
  on(signal: NodeJS.Signals, listener: () => void): unknown;
  off(signal: NodeJS.Signals, listener: () => void): unknown;
}

/** The output and the working folder of one run of a command. */
export class Terminal {
  /** Whether standard output's reader has exited, as `head` does. A listing then stops, and other work continues. */
  isOutputClosed = false;

  constructor(readonly io: Io) {
    // Without a listener, a failed write would crash the process. `write` gets the same error from its callback.
    for (const stream of [io.stdout, io.stderr]) stream.on('error', () => undefined);
  }

  /** Writes to standard output as it is, and waits for a slow reader. */
  write(data: string | Uint8Array): Promise<void> {
    if (this.isOutputClosed) return Promise.resolve();
    return new Promise((resolve, reject) => {
      this.io.stdout.write(data, (error?: NodeJS.ErrnoException | null) => {
        this.isOutputClosed ||= error?.code === 'EPIPE';
        if (error && !this.isOutputClosed) reject(error);
        else resolve();
      });
    });
  }

  /** Text that belongs in a file, and so is escaped only on a terminal. */
  writeData(text: string): Promise<void> {
    return this.write(this.io.stdout.isTTY ? escapeControlsInLines(text) : text);
  }

  print(lines: readonly string[]): Promise<void> {
    return this.write(lines.map((line) => `${escapeControls(line)}\n`).join(''));
  }

  /** A remark on standard error. On a terminal it takes the line of a progress bar, which is drawn again below. */
  note(line: string): void {
    this.io.stderr.write(`${this.io.stderr.isTTY ? '\r\x1b[K' : ''}${escapeControls(line)}\n`);
  }

  resolvePath(typed: string): string {
    return path.resolve(this.io.cwd(), typed);
  }
}
