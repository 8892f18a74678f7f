import type { ApiClient } from '../api-client.js';
import type { QrFormat, QrSize } from './qr-size.js';

export interface QrStyle {
  readonly format: QrFormat;
  readonly size?: QrSize;
  /** Marks the URL, so that scans are counted apart. */
  readonly track?: boolean;
}

export async function loadQrImage(client: ApiClient, id: string, { format, size, track }: QrStyle): Promise<Blob> {
  if (!size || 'pixels' in size) return client.getQrCode(id, format, { track, size: size?.pixels });
  const image = await client.getQrCode(id, format, { track });
  const sized = (await image.text()).replace('<svg ', `<svg width="${size.length}" height="${size.length}" `);
  return new Blob([sized], { type: image.type });
}
