import { escapeControls, escapeControlsInLines } from './text.js';

let closed = false;

/** Whether standard output's reader has exited, as `head` does. A listing then stops, and other work continues. */
export const outputClosed = (): boolean => closed;

/** Without a listener, a failed write would crash the process. `write` gets the same error from its callback. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}

/** Writes to standard output as it is, and waits for a slow reader. */
export function write(data: string | Uint8Array): Promise<void> {
  if (closed) return Promise.resolve();
  return new Promise((resolve, reject) => {
    process.stdout.write(data, (error?: NodeJS.ErrnoException | null) => {
      closed ||= error?.code === 'EPIPE';
      if (error && !closed) reject(error);
      else resolve();
    });
  });
}

/** Text that belongs in a file, and so is escaped only on a terminal. */
export const writeData = (text: string): Promise<void> =>
  write(process.stdout.isTTY ? escapeControlsInLines(text) : text);

export const print = (lines: readonly string[]): Promise<void> =>
  write(lines.map((line) => `${escapeControls(line)}\n`).join(''));

export const toJson = (value: unknown, indent?: number): string =>
  escapeControlsInLines(JSON.stringify(value, null, indent));

/** A remark on standard error. On a terminal it takes the line of a progress bar, which is drawn again below. */
export function note(line: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${escapeControls(line)}\n`);
}

/** Writes a JSON array piece by piece, so that its length costs no memory. */
export class JsonArray {
  private empty = true;

  async add(value: unknown): Promise<void> {
    const before = this.empty ? '[' : ',';
    this.empty = false;
    await write(`${before}\n  ${toJson(value)}`);
  }

  end(): Promise<void> {
    return write(this.empty ? '[]' : '\n]');
  }
}
