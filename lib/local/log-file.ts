import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { Log } from './background.js';

/** Writes every line to a file of bounded size. Errors are also printed: each once a minute, and ten at most. */
export class LogFile {
  private readonly lines: string[] = [];
  private readonly shown = new LRUCache<string, true>({ max: 10, ttl: 60_000, ttlAutopurge: true });

  constructor(
    readonly file: string,
    private readonly show: (text: string) => void,
    private readonly maxBytes = 10 * 1024 * 1024,
  ) {}

  readonly log: Log = (source, line) => {
    if (this.lines.push(`${source} ${line}\n`) === 1) setTimeout(() => this.flush(), 100).unref();
    const message = /^\{"level":"(?:ERROR|CRITICAL)","message":"((?:[^"\\]|\\.){0,300})/.exec(line)?.[1];
    if (message === undefined) return;
    // The message is still JSON-escaped. This replaces the control characters that JSON leaves unescaped.
    const text = `${source}: ${message.replace(/\p{Cc}/gu, ' ')}`;
    if (this.shown.has(text) || this.shown.size === this.shown.max) return;
    this.shown.set(text, true);
    this.show(`${text} (more in ${this.file})`);
  };

  flush(): void {
    const text = this.lines.splice(0).join('');
    try {
      if (existsSync(this.file) && statSync(this.file).size > this.maxBytes) renameSync(this.file, `${this.file}.1`);
      if (text) appendFileSync(this.file, text, { mode: 0o600 });
    } catch {
      // A log that cannot be written is no reason to stop redirecting.
    }
  }
}
