import { crc32, deflateSync } from 'node:zlib';
import QRCode from 'qrcode';
import { PRINT_DPI } from '../contract/qr.js';
import { fieldError } from '../core/platform/field-error.js';

/** The blank modules on each side that scanners need. */
const QUIET_ZONE = 4;
const DEFAULT_MODULE_PIXELS = 20;
const INCHES_PER_METRE = 1 / 0.0254;
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

export const drawSvg = (url: string, size?: number): Promise<string> =>
  QRCode.toString(url, { type: 'svg', width: size });

/**
 * A PNG of exactly `size` pixels. Every module has the same whole number of them, and the rest widens the quiet zone.
 * The library's own PNG has uneven modules, can be a pixel short, states no resolution and takes 64 MB at 4,096.
 */
export function drawPng(url: string, size?: number): Buffer {
  const { modules } = QRCode.create(url);
  const span = modules.size + 2 * QUIET_ZONE;
  const side = size ?? span * DEFAULT_MODULE_PIXELS;
  if (side < span) {
    const fault = `must be at least ${span} for this link's QR code`;
    throw fieldError('invalid_request', { path: ['size'], code: 'too_small', minimum: span, fault });
  }
  const scale = Math.floor(side / span);
  const margin = Math.floor((side - modules.size * scale) / 2);

  // A line is a byte for its filter, which is none, and then a bit for each pixel, which is 1 for white.
  const blank = Buffer.alloc(1 + Math.ceil(side / 8), 0xff).fill(0, 0, 1);
  const lines = Array<Buffer>(side).fill(blank);
  for (let row = 0; row < modules.size; row++) {
    const line = Buffer.from(blank);
    for (let x = margin; x < margin + modules.size * scale; x++) {
      const at = 1 + (x >> 3);
      if (modules.get(row, Math.floor((x - margin) / scale))) line[at] = line.readUInt8(at) & ~(0x80 >> (x % 8));
    }
    lines.fill(line, margin + row * scale, margin + (row + 1) * scale);
  }

  const perMetre = uint32(Math.round(PRINT_DPI * INCHES_PER_METRE));
  return Buffer.concat([
    PNG_SIGNATURE,
    chunk('IHDR', uint32(side), uint32(side), Buffer.of(1, 0, 0, 0, 0)),
    // With its resolution, a layout program places it at the size that was meant.
    ...(size ? [chunk('pHYs', perMetre, perMetre, Buffer.of(1))] : []),
    chunk('IDAT', deflateSync(Buffer.concat(lines))),
    chunk('IEND'),
  ]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, ...data: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...data]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(crc32(body))]);
}
