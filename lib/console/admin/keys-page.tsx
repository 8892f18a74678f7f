import type { IssuedKey, Key } from '../../../lambdas/api/types.js';
import { Button } from '../controls/button.js';
import { Confirm } from '../controls/dialog.js';
import { useDialog } from '../controls/use-dialog.js';
import { formatDate, pluralise } from '../format.js';
import { Await, Empty } from '../loading/states.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { href } from '../shell/route.js';
import { IssuedKeyDialog, NewKeyDialog } from './key-dialogs.js';

const usableThenNewest = (a: Key, b: Key) =>
  Number(a.revoked_at !== null) - Number(b.revoked_at !== null) || b.created_at.localeCompare(a.created_at);

export function KeysPage() {
  const { api, me } = useSession();
  const [dialog, open] = useDialog();
  const list = useLoad(() => api.listKeys(), []);

  function reveal(issued: IssuedKey) {
    list.reload();
    open((close) => <IssuedKeyDialog issued={issued} onClose={close} />);
  }
  const issue = () => open((close) => <NewKeyDialog onIssued={reveal} onClose={close} />);
  const revoke = ({ id, owner }: Key) =>
    open((close) => (
      <Confirm
        title="Revoke this key?"
        verb="Revoke"
        danger
        action={() => api.revokeKey(id).then(list.reload)}
        onClose={close}
      >
        The key <code>{id}</code> will stop working within seconds, for good. The links of{' '}
        <bdi class="strong">{owner}</bdi> keep working.
        {id === me.id && ' It is your own key, so you will be signed out.'}
      </Confirm>
    ));

  return (
    <>
      <PageHead title="Keys" lead="A key signs in here, and works with the API and the command line.">
        <Button icon="plus" label="New key" class="primary" onClick={issue} />
      </PageHead>
      <section class="card">
        <Await loaded={list}>
          {({ keys }) =>
            keys.length === 0 ? (
              <Empty icon="key" title="No keys yet">
                Make one for each person or program, and keep the first admin key to yourself.
              </Empty>
            ) : (
              <ul class="rows">
                {keys.toSorted(usableThenNewest).map((key) => (
                  <KeyRow key={key.id} apiKey={key} own={key.id === me.id} onRevoke={() => revoke(key)} />
                ))}
              </ul>
            )
          }
        </Await>
      </section>
      {dialog}
    </>
  );
}

function KeyRow({ apiKey, own, onRevoke }: { apiKey: Key; own: boolean; onRevoke: () => void }) {
  const { id, owner, name, role, creates_per_hour: limit, created_at, revoked_at } = apiKey;
  return (
    <li class="row">
      <div class="row-text">
        <div class="line">
          <a class="short-url clip" href={href('/everyone', { owner })} title="Show this owner’s links">
            <bdi>{owner}</bdi>
          </a>
          {name && <bdi class="clip title">{name}</bdi>}
          {role === 'admin' && <span class="badge active">Admin</span>}
          {own && <span class="badge">You</span>}
        </div>
        <p class="muted">
          <code>{id}</code> · {limit === null ? 'No limit' : `${pluralise(limit, 'link')} an hour`} · Created{' '}
          {formatDate(created_at)}
        </p>
      </div>
      {revoked_at ? (
        <span class="badge">Revoked {formatDate(revoked_at)}</span>
      ) : (
        <button type="button" class="danger" aria-label={`Revoke key ${id}`} onClick={onRevoke}>
          Revoke
        </button>
      )}
    </li>
  );
}
