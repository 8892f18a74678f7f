import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { createCache } from './api/cache.js';
import { RequireSignIn } from './session/require-sign-in.js';
import { useSession } from './session/session.js';
import { Shell } from './shell/shell.js';
import './styles/index.css';

/** Each key has its own cache, so nothing that it loaded outlives a sign-out. */
const SignedIn = () => (
  <QueryClientProvider client={useSession().api.cache}>
    <Shell />
  </QueryClientProvider>
);

render(
  // Signing in has a cache too, which keeps only what is on screen.
  <QueryClientProvider client={createCache({ gcTime: 0 })}>
    <RequireSignIn>
      <SignedIn />
    </RequireSignIn>
  </QueryClientProvider>,
  document.getElementById('console') ?? document.body,
);
