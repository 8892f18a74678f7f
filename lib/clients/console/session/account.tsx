import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { useDialog } from '../controls/use-dialog.js';
import { formatTime } from '../format.js';
import { useSession } from './session.js';
import { useEnding } from './use-ending.js';

/** Who is signed in. A person's name opens the details, where they can switch team. */
export function Account() {
  const { me, switchTeam } = useSession();
  const [dialog, open] = useDialog();
  const end = useEnding(open);
  if (!me.session) {
    return (
      <bdi class="clip muted" title={`Signed in as ${me.owner} (${me.role})`}>
        {me.owner}
      </bdi>
    );
  }
  const others = me.teams?.filter((team) => team !== me.owner) ?? [];
  const details = (
    <Dialog title="Your account">
      <div class="stack">
        <dl class="account-facts">
          <Fact name="Signed in as" value={me.person} />
          <Fact name="Team" value={me.owner} />
          <Fact name="Role" value={me.role} />
          <Fact name="Other teams" value={others.join(', ')} />
          <Fact name="Session ends" value={me.expires_at && formatTime(me.expires_at)} />
        </dl>
        {others.length > 0 && (
          <footer>
            <Button label="Switch team" class="primary" onClick={() => end('Switch team', switchTeam)} />
          </footer>
        )}
      </div>
    </Dialog>
  );
  return (
    <>
      <button type="button" class="quiet person" aria-haspopup="dialog" onClick={() => open(details)}>
        <bdi class="clip strong">{me.owner}</bdi>
        <bdi class="clip">{me.person}</bdi>
      </button>
      {dialog}
    </>
  );
}

const Fact = ({ name, value }: { name: string; value: string | null }) =>
  value ? (
    <>
      <dt>{name}</dt>
      <dd>
        <bdi>{value}</bdi>
      </dd>
    </>
  ) : null;
