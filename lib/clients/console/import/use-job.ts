import { useEffect, useState } from 'preact/hooks';
import { useSession } from '../session/session.js';
import type { Job } from './job.js';

const REDRAW_MS = 250;

/** Runs `job` until it is replaced or the page is left, and redraws a few times a second and not for each row. */
export function useJob(job: Job): void {
  const { service } = useSession().api;
  const [, setFrame] = useState(0);
  useEffect(() => {
    const redraw = () => setFrame((frame) => frame + 1);
    const timer = setInterval(redraw, REDRAW_MS);
    void job.run(service).then(() => {
      clearInterval(timer);
      redraw();
    });
    return () => job.stop();
  }, [job]);
}
