import type { SplitVariant } from '../../../../lambdas/contract/rules.js';

export interface VariantDraft {
  readonly name: string;
  readonly url: string;
  readonly weight: string;
}

export const toVariantDraft = ({ name, url, weight }: SplitVariant): VariantDraft => ({
  name,
  url,
  weight: String(weight),
});

export const toVariant = ({ name, url, weight }: VariantDraft): SplitVariant => ({
  name: name.trim(),
  url,
  weight: Number(weight),
});
