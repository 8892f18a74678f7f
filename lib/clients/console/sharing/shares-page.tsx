import { useQuery } from '@tanstack/preact-query';
import { useId } from 'preact/hooks';
import type { Share } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { nameMaker, nameSubject } from '../../sdk/shares.js';
import { Button } from '../controls/button.js';
import { Confirm } from '../controls/dialog.js';
import { toast } from '../controls/toast.js';
import { useDialog, type OpenDialog } from '../controls/use-dialog.js';
import { capitalised, formatDate, formatTime } from '../format.js';
import { Answer, Empty } from '../loading/states.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { href, linkHref } from '../shell/route.js';
import { replaceShare, sharesQuery } from './queries.js';

export function SharesPage() {
  const { api, me } = useSession();
  const [dialog, open] = useDialog();
  const list = useQuery(sharesQuery(api, me));
  return (
    <>
      <PageHead title="Shared reports" lead="Reports that people can open without an account." />
      <section class="card" aria-label="List of shared reports">
        <Answer query={list}>
          {(shares) =>
            shares.length === 0 ? (
              <Empty icon="share" title="No report is shared">
                Press Share on a link’s page, or on <a href={href('/overview')}>the Overview</a> for a tag.
              </Empty>
            ) : (
              <ul class="rows">
                {shares.map((share) => (
                  <ShareRow key={share.id} share={share} open={open} />
                ))}
              </ul>
            )
          }
        </Answer>
      </section>
      {dialog}
    </>
  );
}

function ShareRow({ share, open }: { share: Share; open: OpenDialog }) {
  const { me } = useSession();
  const { link, tag, owner, name, created_at, expires_at } = share;
  const titleId = useId();
  const overview = href('/overview', { tag: tag ?? undefined, owner: owner === me.owner ? undefined : owner });
  return (
    <li class="row">
      <div class="row-text">
        <div class="line" id={titleId}>
          {name && <bdi class="strong">{name}</bdi>}
          <a href={link ? linkHref(link) : overview}>
            <bdi>{capitalised(nameSubject(share))}</bdi>
          </a>
        </div>
        <div class="line muted">
          <span>
            Shared {formatDate(created_at)} by <bdi>{nameMaker(share)}</bdi> ·{' '}
            {expires_at ? `Expires ${formatTime(expires_at)}` : 'Never expires'}
          </span>
          {can(me, 'manageShares') && (
            <span class="chip owner">
              <bdi class="clip">{owner}</bdi>
            </span>
          )}
        </div>
      </div>
      <div class="actions" role="group" aria-labelledby={titleId}>
        <Button label="End" class="danger" onClick={() => open(<EndDialog share={share} />)} />
      </div>
    </li>
  );
}

function EndDialog({ share }: { share: Share }) {
  const { api } = useSession();
  async function end() {
    await api.endShare(share.id);
    replaceShare(api, share.id);
    toast('The share has ended.');
  }
  return (
    <Confirm title="End this share?" verb="End share" danger action={end}>
      <bdi class="strong">{share.name ?? capitalised(nameSubject(share))}</bdi>
      <br />
      Its URL will stop working at once, for good. Links and their clicks stay as they are.
    </Confirm>
  );
}
