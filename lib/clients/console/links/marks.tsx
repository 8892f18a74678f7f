import type { Link } from '../../../../lambdas/api/types.js';
import { Icon } from '../controls/icon.js';
import { formatCount, pluralise } from '../format.js';

export const describeClickLimit = ({ used_clicks, max_clicks }: Link): string | null =>
  max_clicks === null ? null : `${formatCount(used_clicks)} of ${formatCount(max_clicks)} used`;

/** What sets a link apart from a plain redirect. */
export function Marks({ link }: { link: Link }) {
  const marks = [
    ['rules', link.rules.length > 0 && pluralise(link.rules.length, 'rule')],
    ['split', link.split.length > 0 && 'Split'],
    ['lock', link.has_password && 'Password'],
    ['ticket', describeClickLimit(link)],
  ] as const;
  const shown = marks.filter(([, text]) => text);
  return shown.map(([icon, text]) => (
    <span class="mark" key={icon}>
      <Icon name={icon} />
      {text}
    </span>
  ));
}

/** It tells apart the links of a mail merge, which differ only in their recipient. */
export const ExternalId = ({ id }: { id: string | null }) =>
  !id ? null : (
    <span class="mark external-id" title="External id">
      <Icon name="hash" />
      <span class="unseen">External id </span>
      <bdi class="clip">{id}</bdi>
    </span>
  );
