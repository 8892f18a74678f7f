import { useQuery } from '@tanstack/preact-query';
import type { FunctionComponent } from 'preact';
import { Button } from '../controls/button.js';
import { Loading, Problem } from './states.js';

/** A deployment renames the chunks, so a tab that was open before it asks for one that is gone. */
const NOT_LOADED =
  'This part of the console could not be loaded. The service may have been updated, or you may be offline. ' +
  'Reload the page.';

let chunks = 0;

/** A component whose code is loaded when it is first shown: `lazy(async () => (await import('./page.js')).Page)`. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const queryKey = ['chunk', chunks++];
  return function Lazy(props) {
    const { data: Loaded, error } = useQuery({ queryKey, queryFn: load, staleTime: 'static' });
    if (Loaded) return <Loaded {...props} />;
    if (!error) return <Loading />;
    // A browser may remember that an import failed, so only a reload is sure to help.
    return (
      <Problem message={NOT_LOADED}>
        <Button label="Reload" onClick={() => location.reload()} />
      </Problem>
    );
  };
}
