import { useEffect, useState } from 'preact/hooks';
import type { Job as ServiceJob } from '../../../../lambdas/api/types.js';
import type { Service } from '../../sdk/requests.js';
import { prepareImport, type ImportCounts, type ImportOptions, type PreparedImport } from '../../import/index.js';
import { refreshLinks } from '../jobs/queries.js';
import { useSession } from '../session/session.js';
import { createImportClient } from './import-client.js';
import { MAX_ROWS } from './limits.js';
import { Report } from './report.js';

const REDRAW_MS = 250;

/** One pass over a file: a check that changes nothing, or the import. The page reads its fields at its own pace. */
export class Job {
  state: 'reading' | 'running' | 'complete' | 'stopped' | 'failed' = 'reading';
  prepared?: PreparedImport;
  error?: unknown;
  done = 0;
  counts: ImportCounts = { created: 0, updated: 0, unchanged: 0, failed: 0, newCodes: 0 };
  /** `until` is in epoch milliseconds. */
  wait?: { readonly isRateLimit: boolean; readonly until: number };
  /** The service's job that holds the changes to existing links. */
  edits?: ServiceJob;
  readonly report = new Report();
  private readonly stopping = new AbortController();

  constructor(
    readonly file: File,
    readonly options: ImportOptions,
    readonly dryRun: boolean,
  ) {}

  get isBusy(): boolean {
    return this.state === 'reading' || this.state === 'running';
  }

  get isStopping(): boolean {
    return this.stopping.signal.aborted;
  }

  stop(): void {
    this.stopping.abort();
  }

  /** Never rejects. */
  async run(service: Service): Promise<void> {
    const { signal } = this.stopping;
    const client = createImportClient(service, signal, {
      onWait: ({ isRateLimit }, seconds) => (this.wait = { isRateLimit, until: Date.now() + seconds * 1000 }),
    });
    try {
      const options = { ...this.options, maxRows: MAX_ROWS, errorColumn: true, optionsColumn: true, signal };
      this.prepared = await prepareImport(this.file, client, options);
      for (const { question } of this.prepared.remarks) this.report.ask(question);
      this.state = 'running';
      const { complete } = await this.prepared.run({
        dryRun: this.dryRun,
        signal,
        file: this.file.name,
        onJob: (job) => (this.edits = job),
        onRow: (result) => this.report.add(result, !this.dryRun),
        onProgress: ({ done, counts }) => Object.assign(this, { done, counts }),
      });
      this.state = complete ? 'complete' : 'stopped';
    } catch (thrown) {
      this.state = signal.aborted ? 'stopped' : 'failed';
      if (!signal.aborted) this.error = thrown;
      // The rows that were under way must not go on behind the error.
      this.stop();
    }
  }
}

/** Runs `job` until it is replaced or the page is left, and redraws a few times a second and not for each row. */
export function useJob(job: Job): void {
  const { api } = useSession();
  const [, setFrame] = useState(0);
  useEffect(() => {
    const redraw = () => setFrame((frame) => frame + 1);
    const timer = setInterval(redraw, REDRAW_MS);
    void job.run(api.service).then(() => {
      clearInterval(timer);
      redraw();
      if (!job.dryRun) refreshLinks(api);
    });
    return () => job.stop();
  }, [job]);
}
