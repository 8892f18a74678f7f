import { useQuery, type QueryFunction, type UseQueryResult } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';

let uses = 0;

/** What a dialog reads when it opens, and then acts on. It is never a cached copy, and is not refetched. */
export function useOnce<Data>(queryFn: QueryFunction<Data>): UseQueryResult<Data> {
  const [use] = useState(() => uses++);
  return useQuery({ queryKey: ['once', use], queryFn, staleTime: 'static', gcTime: 0 });
}
