import { DAY_MS } from './time.js';

export const redirectStatuses = [301, 302, 307, 308] as const;
export type RedirectStatus = (typeof redirectStatuses)[number];

/** Allows for a client whose clock runs ahead, or that sent a local time as UTC. */
const CLOCK_SLACK_MS = DAY_MS;

export const isCreatedInFuture = (createdAt: string): boolean => Date.parse(createdAt) > Date.now() + CLOCK_SLACK_MS;
