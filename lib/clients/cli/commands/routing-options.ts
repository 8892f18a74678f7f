import { InvalidArgumentError, Option, type Command } from 'commander';
import type { LinkPatch } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { Terminal } from '../terminal/terminal.js';
import { readJsonList } from '../option-input.js';

type Rule = NonNullable<LinkPatch['rules']>[number];
type Variant = NonNullable<LinkPatch['split']>[number];

export interface RoutingOptions {
  readonly rule?: Rule[];
  readonly rules?: string | false;
  readonly variant?: Variant[];
  readonly split?: string | false;
}

const CONDITIONS = { country: 'countries', system: 'systems', device: 'devices', language: 'languages' };

function parseRule(text: string, earlier: readonly Rule[] = []): Rule[] {
  const [, word = '', list = '', url = ''] = /^([^:=]*):([^=]*)=(.+)$/s.exec(text) ?? [];
  const [kind, condition] = Object.entries(CONDITIONS).find((names) => names.includes(word.trim().toLowerCase())) ?? [];
  const values = list.toLowerCase().match(/[^\s,]+/g);
  if (!kind || !condition || !values) {
    const kinds = Object.keys(CONDITIONS).join(', ');
    throw new InvalidArgumentError(`It must be like country:de,at=example.com/de, and start with one of ${kinds}.`);
  }
  const name = `${kind}:${values.join()}`.slice(0, limits.variantName);
  return [...earlier, { name, if: { [condition]: values }, url }];
}

function parseVariant(text: string, earlier: readonly Variant[] = []): Variant[] {
  const [, weight, url] = /^\s*(\d+(?:\.\d+)?)\s*%?\s*=(.+)$/s.exec(text) ?? [];
  if (!url) throw new InvalidArgumentError('It must be a weight and a URL, like 70=example.com/a.');
  return [...earlier, { name: (10 + earlier.length).toString(36), weight: Number(weight), url }];
}

export const addRoutingOptions = (command: Command): Command =>
  command
    .optionsGroup('Routing:')
    .option('--rule <if=url>', 'such as system:ios=URL or country:de,at=URL; repeat it for more', parseRule)
    .addOption(new Option('--rules <json>', 'all rules: JSON, its file, or - for standard input').conflicts('rule'))
    .option('--variant <weight=url>', 'one side of an A/B test, such as 70=URL; repeat it', parseVariant)
    .addOption(new Option('--split <json>', 'all variants: JSON, its file, or -').conflicts('variant'));

const readList = async <Item>(terminal: Terminal, option: string, value: string | false | undefined) =>
  typeof value === 'string' ? readJsonList<Item>(terminal, option, value) : value === false ? null : undefined;

export const readRouting = async (terminal: Terminal, options: RoutingOptions) => ({
  rules: options.rule ?? (await readList<Rule>(terminal, '--rules', options.rules)),
  split: options.variant ?? (await readList<Variant>(terminal, '--split', options.split)),
});
