import { notifyManager, QueryClient, type DefaultOptions } from '@tanstack/preact-query';

// By default an answer reaches the page a timer later than the state that the same action sets.
notifyManager.setScheduler(queueMicrotask);

/** Nothing is retried or held back while offline: the viewer is told at once, and decides. */
export const createCache = (queries?: DefaultOptions['queries']): QueryClient =>
  new QueryClient({
    defaultOptions: {
      queries: { retry: false, networkMode: 'always', ...queries },
      // A mutation may hold a password or a new secret.
      mutations: { networkMode: 'always', gcTime: 0 },
    },
  });
