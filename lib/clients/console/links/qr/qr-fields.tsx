import { PRINT_DPI, QR_PIXELS } from '../../../../../lambdas/contract/qr.js';
import { parseQrSize, type QrFormat, type QrSize } from '../../../sdk/campaign/qr-size.js';
import { Checkbox, TextField } from '../../controls/fields.js';

/** An empty field is the usual size. */
export const readQrSize = (text: string, format: QrFormat): QrSize | undefined =>
  text.trim() ? parseQrSize(text, format) : undefined;

export function QrSizeField(props: { value: string; onValue: (text: string) => void }) {
  const hint = `Such as 5 cm, 2 in or 1200 px. A PNG has ${PRINT_DPI} dpi, and up to ${QR_PIXELS.max} px.`;
  return <TextField {...props} label="Size" placeholder="Optional" hint={hint} verbatim />;
}

export function TrackField({ checked, onValue }: { checked: boolean; onValue: (track: boolean) => void }) {
  return (
    <div class="qr-choice">
      <Checkbox label="Count scans separately" checked={checked} onValue={onValue} />
      <p class="hint">Marks the address in the code, so that the stats can tell its scans from other clicks.</p>
    </div>
  );
}
