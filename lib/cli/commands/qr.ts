import { writeFile } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { QR_MARKER } from '../../../lambdas/contract/click-event.js';
import { explainOlderService } from '../../client/older-service.js';
import { usageError } from '../../terminal/errors.js';
import { write } from '../../terminal/output.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { examples } from './arguments.js';

export function addQr(program: Command, session: Session): void {
  program
    .command('qr')
    .description('draw a QR code of a link, or save it as SVG or PNG')
    .addArgument(linkArgument())
    .option('-o, --out <file>', 'the file to write')
    .addOption(new Option('--format <format>', "default: by the file's ending, or SVG").choices(['svg', 'png']))
    .option('--track', 'mark the URL in it, so that stats count its scans apart')
    .addHelpText('after', examples('qr sale', 'qr sale --track --out poster.png', 'qr sale > poster.svg'))
    .action(async (argument: LinkArgument, options: { out?: string; format?: string; track?: true }) => {
      const { out, track } = options;
      const format = options.format ?? (out ? /\.(svg|png)$/i.exec(out)?.[1]?.toLowerCase() : 'svg');
      if (!format) throw usageError('End the name of the file in .svg or .png, or give --format.');
      const onScreen = !out && !session.json && process.stdout.isTTY;
      if (onScreen && format === 'png') throw usageError('A terminal cannot show a PNG. Give --out.');

      const { client, id, code } = await session.resolve(argument);
      // Also before drawing: an older service would count no scan, and would forward the marker.
      const image = await client.getQrCode(id, format, { track }).catch(explainOlderService('--track'));
      if (onScreen && !options.format)
        return draw((await client.getLink(id)).short_url + (track ? `?${QR_MARKER}` : ''));
      const bytes = Buffer.from(await image.arrayBuffer());
      if (out) {
        await writeFile(out, bytes);
        return session.show({ id, code, format, file: out }, [`Wrote ${out}.`]);
      }
      return session.json ? session.show({ id, code, format, base64: bytes.toString('base64') }, []) : write(bytes);
    });
}

async function draw(url: string): Promise<void> {
  const { default: qrcode } = await import('qrcode');
  await write(await qrcode.toString(url, { type: 'terminal', small: true }));
}
