import type { JobMessage, Turn } from '../../contract/messages.js';
import type { Queue } from '../platform/queue.js';
import { digest } from '../platform/tokens.js';

/** Each owner's messages are a group, so the queue does not let one owner's jobs hold up another's. */
export const queueTurn = (
  queue: Queue<JobMessage>,
  { id, owner }: { id: string; owner: string },
  turn: Turn = {},
  delaySeconds = 0,
): Promise<void> => queue.send({ id, owner, ...turn }, delaySeconds, digest(owner));
