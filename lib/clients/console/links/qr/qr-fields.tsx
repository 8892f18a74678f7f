import { PRINT_DPI, QR_PIXELS } from '../../../../../lambdas/contract/qr.js';
import { parseQrSize, type QrFormat } from '../../../sdk/campaign/qr-size.js';
import type { Bound } from '../../controls/bind-field.js';
import { Checkbox, TextField } from '../../controls/fields.js';

export type TypedQr = { format: QrFormat; size: string; track: boolean };

/** An empty field is the usual size. */
export const readQrOptions = ({ size, ...rest }: TypedQr) => ({
  ...rest,
  size: size.trim() ? parseQrSize(size, rest.format) : undefined,
});

export function QrSizeField(props: Bound<string> & { fault?: string }) {
  const hint = `Such as 5 cm, 2 in or 1200 px. A PNG has ${PRINT_DPI} dpi, and up to ${QR_PIXELS.max} px.`;
  return <TextField {...props} label="Size" placeholder="Optional" hint={hint} verbatim />;
}

export function TrackField({ value, onValue }: Bound<boolean>) {
  return (
    <div class="qr-choice">
      <Checkbox label="Count scans separately" checked={value} onValue={onValue} />
      <p class="hint">Marks the address in the code, so that the stats can tell its scans from other clicks.</p>
    </div>
  );
}
