import type { Link } from '../../../../lambdas/api/types.js';
import type { SplitVariant } from '../../../../lambdas/contract/rules.js';
import { describeDelay } from '../../sdk/delay.js';
import { Dialog, DialogForm } from '../controls/dialog.js';
import { toast } from '../controls/toast.js';
import { useSession } from '../session/session.js';

export function OnlyDestinationDialog({ link, variant }: { link: Link; variant: SplitVariant }) {
  const { api } = useSession();

  async function endSplit() {
    // The version keeps this from removing a split that someone else has changed since it was shown.
    await api.editLink(link.id, { url: variant.url, split: null }, `"${link.version}"`);
    toast(`The split has ended. ${describeDelay([link])}`);
  }

  return (
    <Dialog title="Make this the only destination?">
      <DialogForm verb="End the split" action={endSplit}>
        <p>
          The split ends, and {link.rules.length > 0 ? 'visitors whom no rule matches go' : 'every visitor goes'} to{' '}
          <bdi class="strong split-url">{variant.url}</bdi>.
        </p>
        <p>Its clicks and conversions stay in the stats. You can undo this in the link’s history.</p>
      </DialogForm>
    </Dialog>
  );
}
