import { useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { changeLinks, previewChange, summariseChange } from '../../../sdk/campaign/bulk-change.js';
import type { BulkChange } from '../../../sdk/campaign/change.js';
import { describeDelay } from '../../../sdk/delay.js';
import { useFields } from '../../controls/bind-field.js';
import { DialogForm } from '../../controls/dialog.js';
import { capitalised, pluralise } from '../../format.js';
import { useSession } from '../../session/session.js';
import type { Chosen } from '../list/use-selection.js';
import { ChosenLinks } from './chosen-links.js';
import { blankEdit, EditFields, readEdit } from './edit-fields.js';
import { linkToPage, RunView } from './run-view.js';
import { tryRead } from './try-read.js';

interface Props {
  readonly chosen: Chosen;
  readonly action: 'change' | 'delete' | 'restore';
}

const effects = {
  delete:
    'They will stop working wherever they were shared or printed. Their stats are kept, and you can restore them from the list’s Deleted filter.',
  restore: 'They will work again, unless they are also disabled, expired or blocked.',
};

export function BulkForm(props: Props) {
  return <ChosenLinks chosen={props.chosen}>{(links) => <BulkSteps {...props} links={links} />}</ChosenLinks>;
}

function BulkSteps({ chosen, links, action }: Props & { links: Link[] }) {
  const { api, me } = useSession();
  const [draft, bind] = useFields(blankEdit);
  const [started, setStarted] = useState<BulkChange>();
  if (started) {
    const filter = 'filter' in chosen ? chosen.filter : undefined;
    const deleteLink = (link: Link) => api.deleteKnownLink(link);
    return (
      <RunView
        items={links}
        start={(items, options) => changeLinks(api, items, started, { ...options, filter, deleteLink })}
        summarise={(run) => summariseChange(run, started)}
        name={linkToPage}
      />
    );
  }

  const read = (): BulkChange => (action === 'change' ? readEdit(draft) : action);
  const change = tryRead(read);
  const owners = [...new Set(links.map(({ owner }) => owner))];
  const stopsLinks = action === 'change' ? ['disable', 'expire', 'schedule'].includes(draft.kind) : action === 'delete';
  const verb = `${capitalised(action)} ${pluralise(links.length, 'link')}`;
  const start = () => setStarted(read());
  return (
    <DialogForm verb={verb} danger={action === 'delete'} action={start} hasNextStep>
      {owners.some((owner) => owner !== me.owner) && (
        <p class="notice">These links belong to {owners.length > 1 ? pluralise(owners.length, 'owner') : owners[0]}.</p>
      )}
      {action === 'change' ? (
        <>
          <EditFields bind={bind} owner={owners.length > 1 ? '*' : owners[0]} />
          <p class="hint bulk-preview" role="status">
            {change && summariseChange(previewChange(links, change), change, { isPreview: true })}
          </p>
        </>
      ) : (
        <p>{effects[action]}</p>
      )}
      {stopsLinks && <p>{describeDelay(links)}</p>}
    </DialogForm>
  );
}
