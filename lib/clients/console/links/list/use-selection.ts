import { useMemo, useState, type Inputs } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import type { LinkFilter } from '../../../sdk/api-client.js';

/** Links that were ticked, or all that a filter finds, on screen or not, but for those that were unticked. */
export type Chosen = { readonly links: Link[] } | { readonly filter: LinkFilter; readonly except: ReadonlySet<string> };

export interface Selection {
  readonly isAll: boolean;
  /** With `isAll` those that are unticked, and otherwise those that are ticked. */
  readonly toggled: ReadonlySet<string>;
  readonly has: (link: Link) => boolean;
  readonly toggle: (link: Link) => void;
  readonly setAll: (isAll: boolean) => void;
}

/** Which rows are ticked. Other `inputs` start with none, so that "all" never comes to mean another filter's links. */
export function useSelection(inputs: Inputs): Selection {
  const none = useMemo(() => ({ isAll: false, toggled: new Set<string>() }), inputs);
  const [state, setState] = useState({ ...none, since: none });
  const { isAll, toggled } = state.since === none ? state : none;
  return {
    isAll,
    toggled,
    has: ({ id }) => isAll !== toggled.has(id),
    toggle({ id }) {
      const next = new Set(toggled);
      if (!next.delete(id)) next.add(id);
      setState({ isAll, toggled: next, since: none });
    },
    setAll: (all) => setState({ ...none, isAll: all, since: none }),
  };
}
