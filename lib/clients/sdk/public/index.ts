// `shortlink/client`. All that this exports is kept for good, and none of its types may lead to zod, Node or the CDK.
export { ShortlinkClient, type ClientOptions, type Wait } from './client.js';
export { ShortlinkError } from './error.js';
export type { BatchLink, CreateResult, Link, LinkChanges, LinkFilter, NewLink } from './links.js';
export type { Stats, StatsRange } from './stats.js';
export { verifyWebhook, type Click, type ErasedLink, type WebhookEvent } from './webhooks.js';
