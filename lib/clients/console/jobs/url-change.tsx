import { useState } from 'preact/hooks';
import { Button } from '../controls/button.js';
import { capitalised } from '../format.js';

/** How many characters are kept at each end of a long part. */
const KEPT = 40;

const shorten = (text: string): string =>
  text.length > 2.5 * KEPT ? `${text.slice(0, KEPT)}…${text.slice(-KEPT)}` : text;

function countShared(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((word, at) => word !== b[at]);
  return index < 0 ? a.length : index;
}

/** Each URL as its shared start, the whole words that differ, and its shared end. */
function compare(from: string, to: string): [string[], string[]] {
  const [old = [], now = []] = [from, to].map((url) => url.match(/[\p{L}\p{N}]+|./gsu) ?? []);
  const start = countShared(old, now);
  const end = countShared(old.slice(start).reverse(), now.slice(start).reverse());
  const split = (words: string[]) =>
    [words.slice(0, start), words.slice(start, words.length - end), words.slice(words.length - end)].map((part) =>
      part.join(''),
    );
  return [split(old), split(now)];
}

/** Two URLs one above the other, with what differs marked. A replacement may be a few letters among hundreds. */
export function UrlChange({ label, from, to }: { label: string; from: string; to: string }) {
  const [isWhole, setWhole] = useState(false);
  const parts = compare(from, to);
  const isLong = parts.flat().some((part) => shorten(part) !== part);
  const [old = [], now = []] = parts.map((url) => (isWhole ? url : url.map(shorten)));
  return (
    <div class="muted url-change">
      <bdi>{capitalised(label)}</bdi>:{' '}
      {isLong && (
        <Button class="inline" label={isWhole ? 'Show less' : 'Show all'} onClick={() => setWhole(!isWhole)} />
      )}
      <p>
        <bdi>
          {old[0]}
          {old[1] && <del>{old[1]}</del>}
          {old[2]}
        </bdi>
      </p>
      <p class="now">
        <span class="arrow">→ </span>
        <bdi>
          {now[0]}
          {now[1] && <ins>{now[1]}</ins>}
          {now[2]}
        </bdi>
      </p>
    </div>
  );
}
