import { useState } from 'preact/hooks';
import { Dialog } from '../controls/dialog.js';
import { formatTime } from '../format.js';
import { useSession } from './session.js';

/** Who is signed in. A person's name opens the details, where they can switch team. */
export function Account() {
  const { me, switchTeam } = useSession();
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  if (!me.session) {
    return (
      <bdi class="clip muted" title={`Signed in as ${me.owner} (${me.role})`}>
        {me.owner}
      </bdi>
    );
  }
  const others = me.teams?.filter((team) => team !== me.owner) ?? [];
  return (
    <>
      <button type="button" class="quiet person" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <bdi class="clip strong">{me.owner}</bdi>
        <bdi class="clip">{me.person}</bdi>
      </button>
      {isOpen && (
        <Dialog title="Your account" onClose={close}>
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
                <button type="button" class="primary" onClick={switchTeam}>
                  Switch team
                </button>
              </footer>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}

const Fact = ({ name, value }: { name: string; value: string | null }) =>
  value ? (
    <>
      <dt class="muted">{name}</dt>
      <dd>
        <bdi>{value}</bdi>
      </dd>
    </>
  ) : null;
