import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { DomainList, Me } from '../../../../lambdas/api/types.js';
import type { ConsoleClient } from '../api/client.js';

export interface Session {
  readonly api: ConsoleClient;
  readonly me: Me;
  readonly domains: DomainList['domains'];
  readonly signOut: () => void;
  /** Goes by way of the provider, so the teams on offer are today's. */
  readonly switchTeam: () => void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('No one is signed in.');
  return session;
}
