import { limits } from '../../../../lambdas/contract/limits.js';
import { bindField } from '../controls/bind-field.js';
import { Button } from '../controls/button.js';
import { TextField } from '../controls/fields.js';
import { UrlField } from '../controls/url-field.js';
import { useRefocus } from '../controls/use-refocus.js';
import { formatShare } from './labels.js';
import type { VariantDraft } from './variant-draft.js';

const MIN_VARIANTS = 2;

interface Props {
  /** The link's own URL, which a new split starts with. */
  readonly destination: string;
  readonly value: VariantDraft[];
  readonly onValue: (split: VariantDraft[]) => void;
}

function appendVariant(split: VariantDraft[], url = ''): VariantDraft[] {
  const isFree = (letter: string) => split.every(({ name }) => name.trim().toUpperCase() !== letter);
  return [...split, { name: Array.from('ABCDEFGHIJ').find(isFree) ?? '', url, weight: split.at(-1)?.weight ?? '50' }];
}

export function SplitEditor({ destination, value: split, onValue }: Props) {
  const [root, refocus] = useRefocus<HTMLDivElement>();
  const weights = split.map(({ weight }) => Math.max(Number(weight), 0));
  const add = () => {
    onValue(appendVariant(split.length > 0 ? split : appendVariant([], destination)));
    refocus('.variant:nth-last-child(2) [inputmode=url]');
  };
  const reduceTo = (rest: VariantDraft[]) => {
    onValue(rest);
    refocus('.actions button');
  };

  function renderVariant(variant: VariantDraft, index: number) {
    const change = (changes: Partial<VariantDraft>) => onValue(split.with(index, { ...variant, ...changes }));
    const bind = (part: keyof VariantDraft) => bindField(variant, change, part, `split.${index}`);
    const weight = weights[index];
    return (
      <div class="variant stack" role="group" aria-label={`Variant ${index + 1}`}>
        <header>
          <h4>
            Variant {index + 1} <span class="share">{weight ? formatShare(weight, weights) : '–'}</span>
          </h4>
          {split.length > MIN_VARIANTS && (
            <Button
              icon="trash"
              label="Remove"
              subject={`variant ${index + 1}`}
              onClick={() => reduceTo(split.toSpliced(index, 1))}
            />
          )}
        </header>
        <div class="variant-fields">
          <TextField label="Name" required {...bind('name')} />
          <TextField label="Weight" type="number" step="any" required {...bind('weight')} />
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
      {split.map(renderVariant)}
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
