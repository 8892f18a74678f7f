import { useState } from 'preact/hooks';
import { Button } from './button.js';

const HEAD = 110;
const TAIL = 50;

/** Text of any length, such as a URL. A long one shows its start and its end, where two often differ, until asked. */
export function LongText({ text, class: kind }: { text: string; class?: string }) {
  const [whole, setWhole] = useState(false);
  const characters = Array.from(text);
  if (characters.length <= 2 * HEAD) return <bdi class={kind}>{text}</bdi>;
  return (
    <>
      <bdi class={kind}>{whole ? text : [...characters.slice(0, HEAD), '…', ...characters.slice(-TAIL)].join('')}</bdi>{' '}
      <Button class="inline" label={whole ? 'Show less' : 'Show all'} onClick={() => setWhole(!whole)} />
    </>
  );
}
