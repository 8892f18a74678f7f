// What these dialogs hold, with the CSV and zip code behind it, is loaded when they are first opened.
import type { FunctionComponent } from 'preact';
import { Dialog } from '../../controls/dialog.js';
import { capitalised } from '../../format.js';
import { lazy } from '../../loading/lazy.js';

function lazyDialog<Props extends { onClose: () => void }>(
  load: () => Promise<FunctionComponent<Props>>,
  getTitle: (props: Props) => string,
): FunctionComponent<Props> {
  const Content = lazy(load);
  return (props) => (
    <Dialog title={getTitle(props)} onClose={props.onClose}>
      <Content {...props} />
    </Dialog>
  );
}

export const BulkDialog = lazyDialog(
  async () => (await import('./bulk-form.js')).BulkForm,
  ({ action }) => `${capitalised(action)} links`,
);
export const ExportDialog = lazyDialog(
  async () => (await import('./export-form.js')).ExportForm,
  () => 'Export links',
);
export const QrZipDialog = lazyDialog(
  async () => (await import('./qr-zip-form.js')).QrZipForm,
  () => 'QR codes',
);
export const UtmDialog = lazyDialog(
  async () => (await import('./utm-form.js')).UtmForm,
  () => 'UTM links',
);
