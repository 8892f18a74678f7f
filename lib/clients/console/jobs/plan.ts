import type { ComponentChildren } from 'preact';
import type { Job } from '../../../../lambdas/api/types.js';

/** A job that the viewer has asked for, and has yet to see a preview of. */
export interface JobPlan {
  readonly startPreview: () => Promise<Job>;
  /** A repeat with the same key starts no second job. */
  readonly start: (idempotencyKey: string) => Promise<Job>;
  /** The button that starts it, for a count such as "3 links". */
  readonly verb: (links: string) => string;
  readonly danger?: boolean;
  /** What else the viewer should know before deciding. */
  readonly notes?: (preview: Job) => ComponentChildren;
  /** Starting it does more than the job, and so makes sense even if no link would change. */
  readonly doesMore?: boolean;
  /** What comes before the job's summary, such as "The key is revoked." */
  readonly lead?: string;
}
