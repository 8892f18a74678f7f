import type { Terminal } from './terminal.js';
import { escapeControlsInLines } from './text.js';

export const toJson = (value: unknown, indent?: number): string =>
  escapeControlsInLines(JSON.stringify(value, null, indent));

/** Writes a JSON array piece by piece, so that its length costs no memory. */
export class JsonArray {
  private empty = true;

  constructor(private readonly terminal: Terminal) {}

  add(value: unknown): Promise<void> {
    const before = this.empty ? '[' : ',';
    this.empty = false;
    return this.terminal.write(`${before}\n  ${toJson(value)}`);
  }

  end(after: string): Promise<void> {
    return this.terminal.write((this.empty ? '[]' : '\n]') + after);
  }
}
