import { useState } from 'preact/hooks';
import type { BlockedDomain } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import { TextField } from '../controls/fields.js';
import { Form, Submit } from '../controls/form.js';
import { useDialog } from '../controls/use-dialog.js';
import { Await, Problem } from '../loading/states.js';
import { useAction } from '../loading/use-action.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { BlockedDomains } from './blocked-domains.js';
import { BlockDialog, UnblockDialog } from './blocklist-dialogs.js';
import { parseDomain } from './domain.js';
import { LeftUp } from './left-up.js';
import { findTextFault } from './text-fault.js';

export function BlocklistPage() {
  const { api } = useSession();
  const [dialog, open] = useDialog();
  const blocklist = useLoad(() => api.getBlocklist(), []);
  const [text, setText] = useState('');
  const [reason, setReason] = useState('');
  const [added, setAdded] = useState<BlockedDomain>();
  // A dialog says what will change, so it must know of other admins' entries. If it cannot, the page's list will do.
  const loadList = async () => (await api.getBlocklist().catch(() => blocklist.data))?.domains ?? [];
  const show = (domains: BlockedDomain[]) =>
    blocklist.amend((old) => ({ ...old, domains: domains.sort((a, b) => (a.domain < b.domain ? -1 : 1)) }));

  const block = useAction(async () => {
    const domain = parseDomain(text);
    const fault = findTextFault(reason, limits.name);
    if (fault) throw new Error(`The reason is too long. ${fault}`);
    const list = await loadList();
    const onDone = (entry: BlockedDomain) => {
      setAdded(entry);
      setText('');
      setReason('');
      show([...list.filter(({ domain }) => domain !== entry.domain), entry]);
    };
    open((close) => <BlockDialog domain={domain} reason={reason.trim()} list={list} onDone={onDone} onClose={close} />);
  });

  const unblock = useAction(async (domain: string) => {
    const list = await loadList();
    const onDone = () => {
      if (domain === added?.domain) setAdded(undefined);
      show(list.filter((entry) => entry.domain !== domain));
    };
    open((close) => <UnblockDialog domain={domain} list={list} onDone={onDone} onClose={close} />);
  });

  return (
    <>
      <PageHead
        title="Blocklist"
        lead="Links to these domains and their subdomains are blocked, unless an admin has cleared them."
      />
      <section class="card padded stack">
        <Form class="inline-form" onSubmit={block.run}>
          <TextField
            label="Domain"
            placeholder="harmful.example"
            inputMode="url"
            verbatim
            required
            value={text}
            onValue={setText}
          />
          <TextField label="Reason" placeholder="Optional" value={reason} onValue={setReason} />
          <Submit busy={block.busy}>Block domain</Submit>
        </Form>
        <Problem message={block.error?.message} />
        {added && <LeftUp domain={added.domain} ids={added.left_up} />}
      </section>
      <section class="card">
        <Await loaded={blocklist}>
          {({ domains }) => <BlockedDomains domains={domains} onUnblock={unblock.run} />}
        </Await>
      </section>
      {dialog}
    </>
  );
}
