import { PRINT_DPI, QR_PIXELS } from '../../../../lambdas/contract/qr.js';
import { InputError } from '../errors.js';

export type QrFormat = 'svg' | 'png';

/** The API takes pixels. An SVG keeps a length as it is, such as `5cm`. */
export type QrSize = { readonly pixels: number } | { readonly length: string };

const UNITS_PER_INCH = { cm: 2.54, mm: 25.4, in: 1 };

/** A comma before three digits could also separate thousands, so a length has two decimals at most. */
const SIZE = /^(?:(\d+) ?(?:px)?|(\d+(?:[.,]\d\d?|\.\d+)?) ?(cm|mm|in))$/;

const refuse = (message: string) => new InputError(message, ['size']);

/** Reads a side such as `1200`, `5cm`, `4,5 cm` or `2in`. */
export function parseQrSize(typed: string, format: QrFormat): QrSize {
  const [, digits, decimal = '', unit] = SIZE.exec(typed.trim().toLowerCase()) ?? [];
  const amount = Number(digits ?? decimal.replace(',', '.'));
  if (!amount) throw refuse('The size must be pixels, such as 1200, or a length, such as 5cm, 50mm or 2in.');
  if (unit && format === 'svg') return { length: `${amount}${unit}` };

  const pixels = unit ? Math.round((amount / UNITS_PER_INCH[unit as keyof typeof UNITS_PER_INCH]) * PRINT_DPI) : amount;
  if (pixels < QR_PIXELS.min) {
    throw refuse(`${pixels} pixels are too few for a QR code. For a length, add its unit, as in 5cm.`);
  }
  if (pixels > QR_PIXELS.max) {
    const centimetres = Math.floor((QR_PIXELS.max / PRINT_DPI) * UNITS_PER_INCH.cm * 10) / 10;
    throw refuse(
      `The size can be up to ${QR_PIXELS.max} pixels, which is ${centimetres} cm at ${PRINT_DPI} dpi. ` +
        'For more, use SVG with a length.',
    );
  }
  return { pixels };
}
