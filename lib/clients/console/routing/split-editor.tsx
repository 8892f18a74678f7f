import { limits } from '../../../../lambdas/contract/limits.js';
import { bindRow, type Bound } from '../controls/bind-field.js';
import { Button } from '../controls/button.js';
import { NumberField, TextField } from '../controls/fields.js';
import { UrlField } from '../controls/url-field.js';
import { useRefocus } from '../controls/use-refocus.js';
import type { Draft } from '../links/edit/draft.js';
import { formatShare } from './labels.js';

const MIN_VARIANTS = 2;

function appendVariant(split: Draft['split'], url = ''): Draft['split'] {
  const isFree = (letter: string) => split.every(({ name }) => name.trim().toUpperCase() !== letter);
  return [...split, { name: Array.from('ABCDEFGHIJ').find(isFree) ?? '', url, weight: split.at(-1)?.weight ?? 50 }];
}

/** @param destination The link's own URL, which a new split starts with. */
export function SplitEditor({ destination, value: split, onValue }: Bound<Draft['split']> & { destination: string }) {
  const [root, refocus] = useRefocus<HTMLDivElement>();
  const weights = split.map(({ weight }) => Math.max(weight ?? 0, 0));
  const add = () => {
    onValue(appendVariant(split.length > 0 ? split : appendVariant([], destination)));
    refocus('.variant:nth-last-child(2) [inputmode=url]');
  };
  const reduceTo = (rest: Draft['split']) => {
    onValue(rest);
    refocus('.actions button');
  };

  function renderVariant(weight: number, index: number) {
    const bind = bindRow({ value: split, onValue }, index, 'split');
    const remove = () => reduceTo(split.toSpliced(index, 1));
    return (
      <div class="variant stack" role="group" aria-label={`Variant ${index + 1}`}>
        <header class="strip">
          <h4>
            Variant {index + 1} <span class="share">{weight ? formatShare(weight, weights) : '–'}</span>
          </h4>
          {split.length > MIN_VARIANTS && (
            <Button icon="trash" label="Remove" subject={`variant ${index + 1}`} onClick={remove} />
          )}
        </header>
        <div class="variant-fields">
          <TextField label="Name" required {...bind('name')} />
          <NumberField label="Weight" step="any" required {...bind('weight')} />
          <UrlField label="URL" required {...bind('url')} />
        </div>
      </div>
    );
  }

  return (
    <div class="stack editor" ref={root}>
      <header>
        <h3>Split</h3>
        <p class="hint">Shares out the visitors whom no rule matches, in place of the destination.</p>
      </header>
      {weights.map(renderVariant)}
      <div class="actions">
        <Button
          icon="plus"
          label={split.length > 0 ? 'Add a variant' : 'Add a split'}
          unavailable={split.length >= limits.split}
          onClick={add}
        />
        {split.length > 0 && <Button icon="trash" label="Remove the split" onClick={() => reduceTo([])} />}
      </div>
    </div>
  );
}
