import type { CreatedShare } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { Button } from '../controls/button.js';
import { SecretDialog } from '../controls/secret-dialog.js';
import { toastFailure } from '../controls/toast.js';
import { useDialog } from '../controls/use-dialog.js';
import { useMounted } from '../controls/use-mounted.js';
import { useSession } from '../session/session.js';
import { replaceShare } from './queries.js';
import { ShareDialog, type Subject } from './share-dialog.js';

export function ShareButton(subject: Subject) {
  const { api, me } = useSession();
  const [dialog, open] = useDialog();
  const mounted = useMounted();
  if (!can(me, 'manageShares', me)) return null;

  function reveal({ url, key, ...share }: CreatedShare) {
    replaceShare(api, share.id, share);
    if (!mounted.current) {
      toastFailure('You left before the report’s URL could be shown. End that share, and share the report again.');
      return;
    }
    open(
      <SecretDialog title="Copy the URL now" secret={url}>
        Anyone who has it can read this report, without signing in.
      </SecretDialog>,
    );
  }
  return (
    <>
      <Button
        icon="share"
        label="Share"
        class="quiet share"
        onClick={() => open(<ShareDialog subject={subject} onCreated={reveal} />)}
      />
      {dialog}
    </>
  );
}
