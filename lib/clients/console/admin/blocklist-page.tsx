import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { parseTypedDomain } from '../../sdk/blocklist.js';
import { useFields } from '../controls/bind-field.js';
import { TextField } from '../controls/fields.js';
import { Form, FormProblem, Submit } from '../controls/form.js';
import { UrlField } from '../controls/url-field.js';
import { useDialog } from '../controls/use-dialog.js';
import { Answer } from '../loading/states.js';
import { useSubmit } from '../loading/use-submit.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { BlockedDomains } from './blocked-domains.js';
import { BlockDialog, UnblockDialog } from './blocklist-dialogs.js';
import { LeftUp } from './left-up.js';

export function BlocklistPage() {
  const { api } = useSession();
  const [dialog, open] = useDialog();
  const blocklist = useQuery({ queryKey: ['blocklist'], queryFn: async () => (await api.getBlocklist()).domains });
  const [form, bind, change] = useFields({ domain: '', reason: '' });
  const [added, setAdded] = useState<string>();
  const [refusal, setRefusal] = useState<Error>();
  // A dialog says what will change, so it must know of other admins' entries. If it cannot, the page's list will do.
  const loadList = async () => (await blocklist.refetch()).data ?? [];

  function onBlocked(domain: string) {
    setAdded(domain);
    change({ domain: '', reason: '' });
  }
  const block = useSubmit(async () => {
    setRefusal(undefined);
    const domain = parseTypedDomain(form.domain);
    const [list, reason] = [await loadList(), form.reason.trim()];
    open(<BlockDialog domain={domain} list={list} reason={reason} onBlocked={onBlocked} onIssues={setRefusal} />);
  });
  const unblock = useSubmit(async (domain: string) => open(<UnblockDialog domain={domain} list={await loadList()} />));

  const latest = blocklist.data?.find(({ domain }) => domain === added);
  return (
    <>
      <PageHead
        title="Blocklist"
        lead="Links to these domains and their subdomains are blocked, unless an admin has cleared them."
      />
      <Form class="card padded stack" error={block.error ?? refusal} onSubmit={block.run}>
        <div class="wrap gap-l inline-form">
          <UrlField label="Domain" placeholder="harmful.example" required {...bind('domain')} />
          <TextField label="Reason" placeholder="Optional" {...bind('reason')} />
          <Submit busy={block.isPending}>Block domain</Submit>
        </div>
        <FormProblem />
        {latest && <LeftUp domain={latest.domain} ids={latest.left_up} />}
      </Form>
      <section class="card">
        <Answer query={blocklist}>{(domains) => <BlockedDomains domains={domains} onUnblock={unblock.run} />}</Answer>
      </section>
      {dialog}
    </>
  );
}
