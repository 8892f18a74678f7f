import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { can } from '../../../../../lambdas/contract/permissions.js';
import type { LinkFilter } from '../../../sdk/api-client.js';
import type { OpenDialog } from '../../controls/use-dialog.js';
import { formatCount } from '../../format.js';
import { useSession } from '../../session/session.js';
import { href } from '../../shell/route.js';
import { BulkDialog, ExportDialog, QrZipDialog, UtmDialog } from '../campaign/campaign-dialogs.js';
import type { Chosen, Selection } from './use-selection.js';

interface Props {
  readonly filter: LinkFilter;
  /** The rows on screen, and whether they are all that match. */
  readonly links: readonly Link[];
  readonly complete: boolean;
  /** Undefined until the viewer asks to select. */
  readonly selection: Selection | undefined;
  readonly onSelecting: (selecting: boolean) => void;
  readonly open: OpenDialog;
}

function Tool({ label, unavailable, onClick }: { label: string; unavailable?: boolean; onClick: () => void }) {
  return (
    <button type="button" class="quiet" aria-disabled={unavailable} onClick={unavailable ? undefined : onClick}>
      {label}
    </button>
  );
}

/** The line above a list's rows, with what acts on many links. */
export function ListTools(props: Props) {
  const { selection } = props;
  const bar = useRef<HTMLDivElement>(null);
  const wasSelecting = useRef(false);
  // The button that switched the line is gone.
  useLayoutEffect(() => {
    if (wasSelecting.current !== Boolean(selection)) bar.current?.querySelector<HTMLElement>('input, button')?.focus();
    wasSelecting.current = Boolean(selection);
  });
  return (
    <div ref={bar} class={selection ? 'list-tools selecting' : 'list-tools'} role="group" aria-label="Many links">
      {selection ? <SelectionTools {...props} selection={selection} /> : <StartTools {...props} />}
    </div>
  );
}

function StartTools({ filter, links, complete, onSelecting, open }: Props) {
  const { me } = useSession();
  const mayChange = can(me, 'assign', me);
  const hasLinks = links.length > 0 || !complete;
  const chosen = { filter, except: new Set<string>() };
  return (
    <>
      {hasLinks && mayChange && <Tool label="Select" onClick={() => onSelecting(true)} />}
      <span class="gap" />
      {hasLinks && (!mayChange || filter.tag) && (
        <Tool label="QR codes" onClick={() => open((close) => <QrZipDialog chosen={chosen} onClose={close} />)} />
      )}
      {mayChange && <Tool label="UTM links" onClick={() => open((close) => <UtmDialog onClose={close} />)} />}
      {mayChange && <a href={href('/import')}>Import</a>}
      {hasLinks && (
        <Tool label="Export" onClick={() => open((close) => <ExportDialog filter={filter} onClose={close} />)} />
      )}
    </>
  );
}

function SelectionTools({ filter, links, complete, selection, onSelecting, open }: Props & { selection: Selection }) {
  const { isAll, toggled, has, setAll } = selection;
  const ticked = links.filter(has);
  const goesOffScreen = isAll && !complete;
  const chosen: Chosen = goesOffScreen ? { filter, except: toggled } : { links: ticked };
  const unavailable = !goesOffScreen && ticked.length === 0;
  const tool = (label: string, action: 'change' | 'delete' | 'restore') => (
    <Tool
      label={label}
      unavailable={unavailable}
      onClick={() => open((close) => <BulkDialog chosen={chosen} action={action} onClose={close} />)}
    />
  );
  const showQr = () => open((close) => <QrZipDialog chosen={chosen} onClose={close} />);
  const isWhole = isAll && toggled.size === 0;
  const but = toggled.size > 0 ? ` but ${formatCount(toggled.size)}` : '';
  return (
    <>
      <label class="check">
        <input
          type="checkbox"
          checked={isWhole}
          indeterminate={!isWhole && !unavailable}
          onChange={() => setAll(!isWhole)}
        />
        Select all
      </label>
      <span class="gap muted" role="status">
        {goesOffScreen ? `All that match${but}` : `${formatCount(ticked.length)} selected`}
      </span>
      <div class="actions">
        {filter.status === 'deleted' ? (
          tool('Restore', 'restore')
        ) : (
          <>
            {tool('Change', 'change')}
            {tool('Delete', 'delete')}
          </>
        )}
        <Tool label="QR codes" unavailable={unavailable} onClick={showQr} />
        <Tool label="Cancel" onClick={() => onSelecting(false)} />
      </div>
    </>
  );
}
