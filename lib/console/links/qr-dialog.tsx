import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Link } from '../../../lambdas/api/types.js';
import { Dialog } from '../controls/dialog.js';
import { Checkbox } from '../controls/fields.js';
import { Icon } from '../controls/icon.js';
import { toFileName } from '../format.js';
import { Await } from '../loading/states.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';
import { nameLink } from './name.js';
import { describeStatus, StatusBadges } from './status.js';

export function QrDialog({ link, onClose }: { link: Link; onClose: () => void }) {
  const { api } = useSession();
  const [track, setTrack] = useState(false);
  // The images need the key, which an <img> cannot send.
  const load = (format: string) => api.getQrCode(link.id, format, { track });
  const images = useLoad(() => Promise.all([load('svg'), load('png')]), [link.id, track], { refresh: false });
  // The other code stays, out of reach, until this one has loaded, so that the dialog does not jump.
  const shown = useRef(images.data);
  if (!images.loading) shown.current = images.data;
  return (
    <Dialog title={`QR code for ${nameLink(link.id)}`} onClose={onClose}>
      <div class="stack qr">
        <div class="qr-choice">
          <Checkbox label="Count scans separately" checked={track} onValue={setTrack} />
          <p class="hint">Marks the address in the code, so that the stats can tell its scans from other clicks.</p>
        </div>
        <Await loaded={{ ...images, data: shown.current }}>
          {([svg, png]) => (
            <div inert={images.loading}>
              <QrCode link={link} track={track} svg={svg} png={png} />
            </div>
          )}
        </Await>
      </div>
    </Dialog>
  );
}

function QrCode({ link, track, svg, png }: { link: Link; track: boolean; svg: Blob; png: Blob }) {
  const urls = { svg: useObjectUrl(svg), png: useObjectUrl(png) };
  const shortUrl = decodeURI(link.short_url);
  const fileName = `${toFileName(nameLink(link.id))}${track ? '-tracked' : ''}`;
  return (
    <div class="stack qr-code">
      <img src={urls.svg} alt={`QR code of ${shortUrl}`} width={240} height={240} />
      <p class="strong">{shortUrl}</p>
      {link.status !== 'active' && (
        <p class="hint">
          <StatusBadges link={link} /> {describeStatus(link)}
        </p>
      )}
      <div class="actions">
        {Object.entries(urls).map(([format, url]) => (
          <a class="button" href={url} download={`${fileName}.${format}`}>
            <Icon name="download" />
            Download {format.toUpperCase()}
          </a>
        ))}
      </div>
      <p class="hint">SVG stays sharp at any size, so use it for print.</p>
    </div>
  );
}

function useObjectUrl(blob: Blob): string {
  const url = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}
