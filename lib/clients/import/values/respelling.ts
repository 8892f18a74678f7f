// A spreadsheet that opens CSV takes whatever it can for a number, a date or a truth value, and saves its own spelling.
import { DateTime } from 'luxon';

const MONTHS = [
  'jan(uary?)?',
  'feb(ruary?)?',
  'm(ar(ch)?|ärz?|rz)',
  'a[pbv]r(il)?',
  'ma[yi]',
  'jun[ei]?',
  'jul[yi]?',
  'aug(ust)?',
  'sep(t|tember)?',
  'o[ck]t(ober)?',
  'nov(ember)?',
  'd[eé][cz](ember)?',
].map((name) => `^${name}$`);
const TRUTHS = [/^(true|wahr|vrai|verdadero|vero|waar)$/i, /^(false|falsch|faux|falso|onwaar)$/i];
/** Such as 01/02/27, 2027-01-02 13:30, 2-Jan, 02. Jan, May-27 or 01:30:00 PM. */
const SAVED_DATE =
  /^(\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](\d\d){1,2}|\d\d?(-|\. ?)\p{L}{3}([ -]\d+)?|\p{L}{3}[ -]\d\d)?([ T]?\d\d?(:\d\d){1,2}([.,]\d+)?( [AP]M)?)?$/u;
const NUMBER = /^(\()?([+-])?[$€£¥]? ?([+-])?(\d[\d.,' ]*|[.,]\d+)(e[+-]?\d+)? ?(%|[$€£¥]|-)?\)?$/i;

/** The values that text can have, with a decimal point or a decimal comma, and how many digits of each it shows. */
function listNumbers(text: string): { value: number; digits: number }[] {
  const [, whole, over, under] = /^(\d+) (\d+)\/(\d+)$/.exec(text) ?? [];
  if (whole) return [{ value: Number(whole) + Number(over) / Number(under), digits: 15 }];
  const [, bracket, sign, late, body, exponent = '', unit] = NUMBER.exec(text.replace(/\s/g, ' ')) ?? [];
  const factor = (bracket || [sign, late, unit].includes('-') ? -1 : 1) / (unit === '%' ? 100 : 1);
  return [/[,' ](?=\d{3})/g, /[.' ](?=\d{3})/g].map((grouping) => {
    const plain = body?.trim().replace(grouping, '').replace(',', '.') ?? 'none';
    return { value: factor * Number(plain + exponent), digits: plain.replace(/\D/g, '').replace(/^0+/, '').length };
  });
}

function isSameNumber(cell: string, stored: string): boolean {
  // No spreadsheet adds a zero or a plus in front, a unit or a thousands mark: somebody has typed it.
  const added = [/[$€£¥%]/, /[,.' ]\d{3}$/]
    .map((mark) => mark.exec(cell)?.[0])
    .find((mark) => mark && (/^\d+$/.test(stored) || (mark.length === 1 && !stored.includes(mark))));
  if (added || /^(\+|0\d)/.test(cell)) return false;
  return listNumbers(cell).some(({ value, digits }) => {
    const isRounded = /e/i.test(cell) || (digits >= 9 && !Number.isInteger(value));
    // A spreadsheet keeps about 15 digits, and fills a longer number up with zeros.
    if (digits > 15 && !isRounded && !cell.endsWith('0')) return cell === stored.replace(/^[+0]+/, '');
    const kept = isRounded ? Math.min(digits, 15) : 15;
    const unit = 10 ** (Math.floor(Math.log10(Math.abs(value))) - kept + 1);
    return listNumbers(stored).some((each) => Math.abs(each.value - value) <= unit * (digits > 15 ? 1 : 0.51));
  });
}

/** The numbers in a date or a time, with a month's name as its number. Undefined if the text is something else. */
function listDateParts(text: string): number[] | undefined {
  const words = text.toLowerCase().match(/\d+|\p{L}+/gu) ?? [];
  const parts = words
    .filter((word) => !/^(t|z|[ap]m)$/.test(word))
    .map((word) => (/\d/.test(word) ? Number(word) : MONTHS.findIndex((name) => word.match(name)) + 1 || NaN));
  return parts.length > 1 && parts.every((part) => part < 10_000) ? parts.map((part) => part % 100) : undefined;
}

function isSameDate(cell: string, stored: string): boolean {
  const days = /^\d{5}(\.\d+)?$/.test(cell) ? Number(cell) : undefined;
  const shown = days ? DateTime.utc(1899, 12, 30).plus({ days }).toFormat('y/M/d HH:mm:ss') : cell;
  const [wanted, parts] = [listDateParts(stored), listDateParts(shown)];
  // Somebody who edits a date keeps its form.
  const toForm = (text: string) => text.replace(/\d/g, '0').replace(/\p{L}+/gu, 'a');
  if (!wanted || !parts || toForm(cell) === toForm(stored) || !SAVED_DATE.test(shown)) return false;
  // It may drop the seconds, show 13:00 as 1:00 PM, and keep 25:00 as a time on its calendar's first days.
  const needed = /:\d\d:/.test(stored) ? wanted.slice(0, stored.includes('.') ? 5 : -1) : wanted;
  return needed.every((part) => {
    const at = parts.findIndex(
      (each) => each === part || (/[ap]m$|^1899|^1900/i.test(cell) && each % 12 === part % 12),
    );
    return at >= 0 && parts.splice(at, 1);
  });
}

/** Whether a cell is only a spreadsheet's spelling of the stored text. */
export const isRespelt = (cell: string, stored: string): boolean =>
  TRUTHS.some((truth) => truth.test(stored) && truth.test(cell) && cell === cell.toUpperCase()) ||
  isSameNumber(cell, stored) ||
  isSameDate(cell, stored);

/** Whether a time is the stored one without its milliseconds, or without its seconds. A zone shows that it was typed. */
export function isSameTime(cell: string, time: string | null | undefined, stored: string | null): boolean {
  const [read, distance] = [Date.parse(time ?? ''), Math.abs(Date.parse(time ?? '') - Date.parse(stored ?? ''))];
  // The day after an expiry starts a millisecond later, and is typed to extend it.
  if (!/:|^\d{5}[.,]\d+$/.test(cell)) return distance === 0;
  return [1000, ...(/z$/i.test(cell) ? [] : [60_000])].some((unit) => read % unit === 0 && distance < unit);
}
