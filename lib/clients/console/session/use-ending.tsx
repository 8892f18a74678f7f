import { sleep } from '../../sdk/sleep.js';
import { Confirm } from '../controls/dialog.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { pluralise } from '../format.js';
import { countRunningJobs } from '../jobs/running.js';
import { useSession } from './session.js';

/** Nobody may be kept from signing out by a service that does not answer. */
const PATIENCE_MS = 3000;

/** A session's jobs stop when it ends, so this asks first if it has any. An API key's jobs go on. */
export function useEnding(open: OpenDialog) {
  const { api, me } = useSession();
  async function askOrEnd(verb: string, end: () => void) {
    const count = me.session && (await Promise.race([countRunningJobs(api, me).catch(() => 0), sleep(PATIENCE_MS)]));
    if (!count) {
      end();
      return;
    }
    open(
      <Confirm title={`${verb} and stop ${pluralise(count, 'job')}?`} verb={verb} danger action={end}>
        A job stops when the session that started it ends. The links that it has not reached stay as they are, and what
        it has changed can be undone on the Jobs page.
      </Confirm>,
    );
  }
  return (verb: string, end: () => void): void => void askOrEnd(verb, end);
}
