import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { loadQrImage } from '../../../sdk/campaign/qr-image.js';
import type { QrFormat } from '../../../sdk/campaign/qr-size.js';
import { Button } from '../../controls/button.js';
import { Dialog } from '../../controls/dialog.js';
import { saveFile } from '../../controls/save-file.js';
import { toFileName } from '../../format.js';
import { Await, Problem } from '../../loading/states.js';
import { useAction } from '../../loading/use-action.js';
import { useLoad } from '../../loading/use-load.js';
import { useSession } from '../../session/session.js';
import { nameLink } from '../name.js';
import { QrSizeField, readQrSize, TrackField } from './qr-fields.js';
import { describeStatus, StatusBadges } from '../status.js';

export function QrDialog({ link, onClose }: { link: Link; onClose: () => void }) {
  const { api } = useSession();
  const [track, setTrack] = useState(false);
  const [sizeText, setSizeText] = useState('');
  // The image needs the key, which an <img> cannot send.
  const image = useLoad(() => api.getQrCode(link.id, 'svg', { track }), [link.id, track], { refresh: false });
  // The other code stays until this one has loaded, so that the dialog does not jump.
  const shown = useRef(image.data);
  if (!image.loading) shown.current = image.data;

  async function download(format: QrFormat) {
    const size = readQrSize(sizeText, format);
    const name = `${toFileName(nameLink(link.id))}${track ? '-tracked' : ''}.${format}`;
    saveFile(await loadQrImage(api, link.id, { format, size, track }), name);
  }
  const saving = useAction(download, 'The download');

  return (
    <Dialog title={`QR code for ${nameLink(link.id)}`} onClose={onClose}>
      <div class="stack qr">
        <Await loaded={{ ...image, data: shown.current }}>
          {(svg) => (
            <div inert={image.loading}>
              <QrCode link={link} svg={svg} />
            </div>
          )}
        </Await>
        <TrackField checked={track} onValue={setTrack} />
        <QrSizeField value={sizeText} onValue={setSizeText} />
        <Problem message={saving.error?.message} />
        <div class="actions">
          <Button icon="download" label="Download SVG" busy={saving.busy} onClick={() => saving.run('svg')} />
          <Button icon="download" label="Download PNG" busy={saving.busy} onClick={() => saving.run('png')} />
        </div>
        <p class="hint">SVG stays sharp at any size, so use it for print.</p>
      </div>
    </Dialog>
  );
}

function QrCode({ link, svg }: { link: Link; svg: Blob }) {
  const url = useMemo(() => URL.createObjectURL(svg), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const shortUrl = decodeURI(link.short_url);
  return (
    <div class="stack qr-code">
      <img src={url} alt={`QR code of ${shortUrl}`} width={240} height={240} />
      <p class="strong">{shortUrl}</p>
      {link.status !== 'active' && (
        <p class="hint">
          <StatusBadges link={link} /> {describeStatus(link)}
        </p>
      )}
    </div>
  );
}
