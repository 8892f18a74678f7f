import { SingleBar } from 'cli-progress';
import type { Terminal } from './terminal.js';

export type Advance = (steps?: number) => void;

/** Runs `work` under a bar, or a count if there is no total. It is drawn on standard error, and only on a terminal. */
export async function withProgress<Result>(
  { io }: Terminal,
  label: string,
  total: number | undefined,
  work: (advance: Advance) => Promise<Result>,
): Promise<Result> {
  if (!io.stderr.isTTY) return work(() => undefined);
  const bar = new SingleBar({
    stream: io.stderr,
    format: total === undefined ? `${label} {value}` : `${label} {bar} {value}/{total}, {eta_formatted} left`,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 24,
    etaBuffer: 2000,
    clearOnComplete: true,
    forceRedraw: true,
    // Leaves the terminal's wrapping alone, so that Ctrl-C has nothing to undo.
    linewrap: true,
  });
  bar.start(total ?? Infinity, 0);
  try {
    return await work((steps = 1) => bar.increment(steps));
  } finally {
    bar.stop();
  }
}
