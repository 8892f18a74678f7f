import cliProgress, { SingleBar, type Options } from 'cli-progress';
import type { Terminal } from './terminal.js';
import { truncate } from './text.js';

export type Advance = (steps?: number) => void;

/** The bar is drawn on standard error, and only on a terminal. */
async function withBar<Result>(
  { io }: Terminal,
  format: Options['format'],
  total: number,
  work: (bar?: SingleBar) => Promise<Result>,
): Promise<Result> {
  if (!io.stderr.isTTY) return work();
  const bar = new SingleBar({
    stream: io.stderr,
    format,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 24,
    etaBuffer: 2000,
    clearOnComplete: true,
    forceRedraw: true,
    emptyOnZero: true,
    // Leaves the terminal's wrapping alone, so that Ctrl-C has nothing to undo.
    linewrap: true,
  });
  bar.start(total, 0);
  try {
    return await work(bar);
  } finally {
    bar.stop();
  }
}

/** Runs `work` under a bar, or a count if there is no total. */
export function withProgress<Result>(
  terminal: Terminal,
  label: string,
  total: number | undefined,
  work: (advance: Advance) => Promise<Result>,
): Promise<Result> {
  const format = total === undefined ? `${label} {value}` : `${label} {bar} {value}/{total}, {eta_formatted} left`;
  return withBar(terminal, format, total ?? Infinity, (bar) => work((steps = 1) => bar?.increment(steps)));
}

/** Runs `work` under a bar whose total is not known at the start. `work` words what follows the bar. */
export function withChangingTotal<Result>(
  terminal: Terminal,
  label: string,
  work: (show: (done: number, total: number, text: string) => void) => Promise<Result>,
): Promise<Result> {
  const format: Options['format'] = (options, { progress }, { text = '' }: { text?: string }) =>
    // A line that wrapped could not be drawn over.
    truncate(
      `${label} ${cliProgress.Format.BarFormat(progress, options)} ${text}`,
      (terminal.io.stderr.columns || 80) - 1,
    );
  return withBar(terminal, format, 0, (bar) =>
    work((done, total, text) => {
      bar?.setTotal(total);
      bar?.update(done, { text });
    }),
  );
}
