import type { Link } from '../../../../../lambdas/api/types.js';
import { Button, CopyButton } from '../../controls/button.js';
import { Icon } from '../../controls/icon.js';
import { useDialog } from '../../controls/use-dialog.js';
import { useReveal } from '../../controls/use-reveal.js';
import { withoutScheme } from '../../format.js';
import { QrDialog } from '../qr/qr-dialog.js';
import { describeStatus } from '../status.js';

const outcomes = {
  created: 'Your link is ready.',
  reused: 'You already had this link, so it was left as it is.',
  updated: 'Your changes were applied to this link.',
  restored: 'This link is no longer deleted.',
};

export interface Made {
  readonly link: Link;
  readonly outcome: keyof typeof outcomes;
  readonly note?: string;
  readonly copied: boolean;
}

export function CreatedLink({ link, outcome, note, copied }: Made) {
  const [dialog, open] = useDialog();
  return (
    <div
      class={link.status === 'active' ? 'line gap-l made active' : 'line gap-l made flagged'}
      ref={useReveal<HTMLDivElement>([copied])}
    >
      <Icon name={link.status === 'active' ? 'check' : 'alert'} />
      <div>
        <a href={link.short_url} target="_blank" rel="noreferrer">
          {withoutScheme(decodeURI(link.short_url))}
        </a>
        {/* The field above may hold the next URL by now. */}
        <p class="hint clip">For {withoutScheme(link.url)}</p>
        <p class="hint">
          {outcomes[outcome]}
          {link.status !== 'active' && ` ${describeStatus(link)}`}
          {note && ` ${note}`}
          {copied && ' Copied to the clipboard.'}
        </p>
      </div>
      <div class="actions">
        <CopyButton text={link.short_url} />
        <Button icon="qr" label="QR code" onClick={() => open(<QrDialog link={link} />)} />
      </div>
      {dialog}
    </div>
  );
}
