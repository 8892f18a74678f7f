import type { Rule, SplitVariant } from '../../../../lambdas/contract/rules.js';
import { LongText } from '../controls/long-text.js';
import { describeConditions, formatShare } from './labels.js';

/** Some of a link's visitors, and where they go. */
export interface Route {
  readonly name: string;
  readonly who?: string;
  readonly url: string;
}

export const describeRules = (rules: readonly Rule[]): Route[] =>
  rules.map(({ name, url, if: when }, index) => ({
    name: `${index + 1}. ${name}`,
    who: describeConditions(when),
    url,
  }));

export function describeSplit(split: readonly SplitVariant[]): Route[] {
  const weights = split.map(({ weight }) => weight);
  return split.map(({ name, url, weight }) => ({ name, who: formatShare(weight, weights), url }));
}

export function RouteList({ routes }: { routes: readonly Route[] }) {
  return (
    <ul class="stack gap-m small routes">
      {routes.map(({ name, who, url }) => (
        <li>
          <p>
            <bdi class="route-name">{name}</bdi> <bdi class="muted">{who}</bdi>
          </p>
          <p>
            <LongText text={url} />
          </p>
        </li>
      ))}
    </ul>
  );
}
