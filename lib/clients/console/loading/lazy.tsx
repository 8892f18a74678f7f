import { useQuery } from '@tanstack/preact-query';
import type { FunctionComponent } from 'preact';
import { Loading, Problem } from './states.js';

/** Wraps an `import()`. A deployment renames the chunks, so a tab that was open before it asks for one that is gone. */
const loadChunk = <Module,>(importing: Promise<Module>): Promise<Module> =>
  importing.catch((cause: unknown) => {
    const message =
      'This part of the console could not be loaded. The service may have been updated, or you may be offline. ' +
      'Reload the page.';
    throw new Error(message, { cause });
  });

let chunks = 0;

/** A component whose code is loaded when it is first shown: `lazy(async () => (await import('./page.js')).Page)`. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const queryKey = ['chunk', chunks++];
  return function Lazy(props) {
    const { data: Loaded, error } = useQuery({ queryKey, queryFn: () => loadChunk(load()), staleTime: 'static' });
    if (Loaded) return <Loaded {...props} />;
    // A browser may remember that an import failed, so only a reload is sure to help.
    const failure = error && (
      <Problem message={error.message}>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Problem>
    );
    return failure ?? <Loading />;
  };
}
