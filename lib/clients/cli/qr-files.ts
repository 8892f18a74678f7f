import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Link } from '../../../lambdas/api/types.js';
import { createQrSaver, describeDeadLinks, QrZip, type QrTarget } from '../sdk/campaign/qr-files.js';
import type { QrStyle } from '../sdk/campaign/qr-image.js';
import { withProgress } from './terminal/progress.js';
import { pluralise } from './terminal/text.js';
import { identifyLink, showRun } from './many-links.js';
import type { Session } from './session.js';

export const isZipName = (name: string): boolean => /\.zip$/i.test(name);

async function openFolder(folder: string): Promise<QrTarget> {
  await mkdir(folder, { recursive: true });
  return { existing: await readdir(folder), save: (name, bytes) => writeFile(path.join(folder, name), bytes) };
}

/** Writes a QR code of each link into `out`, which is a zip or a folder. */
export async function writeQrFiles(session: Session, links: Link[], style: QrStyle, out: string): Promise<void> {
  if (links.length === 0) throw new Error('No links match, so nothing was written.');
  const target = session.resolvePath(out);
  const zip = isZipName(out) ? new QrZip(links.length) : undefined;
  if (zip) await mkdir(path.dirname(target), { recursive: true });
  const save = createQrSaver(session.connect(), links, style, zip ?? (await openFolder(target)));
  const run = await withProgress(session, 'QR codes:', links.length, (onProgress) => save(links, { onProgress }));
  // A zip that was cut short would be taken for the whole set.
  const written = zip && run.error ? [] : run.done;
  if (zip && written.length > 0) await writeFile(target, zip.toBytes());

  await showRun(session, run, {
    json: { out, files: written.map(({ item: { id, short_url }, result: file }) => ({ id, short_url, file })) },
    lines: [`Wrote ${pluralise(written.length, 'QR code')} to ${out}.`],
    identify: identifyLink,
  });
  const warning = describeDeadLinks(links);
  if (warning) session.advise(`warning: ${warning}`);
}
