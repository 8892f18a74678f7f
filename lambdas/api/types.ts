// The HTTP API's types, for its clients. They come from the schemas that validate requests and make the OpenAPI document.
import type * as z from 'zod';
import type * as abuse from './schemas/abuse.js';
import type * as errors from './schemas/errors.js';
import type * as keys from './schemas/keys.js';
import type * as links from './schemas/links.js';
import type * as stats from './schemas/stats.js';

export type NewLink = z.input<typeof links.NewLink>;
export type BatchItem = z.input<typeof links.BatchItem>;
export type LinkPatch = z.input<typeof links.LinkPatch>;
export type Link = z.output<typeof links.Link>;
export type LinkPage = z.output<typeof links.LinkPage>;
export type BatchResults = z.output<typeof links.BatchResults>;
export type HistoryPage = z.output<typeof links.HistoryPage>;
export type Stats = z.output<typeof stats.Stats>;
export type NewKey = z.input<typeof keys.NewKey>;
export type Me = z.output<typeof keys.Me>;
export type Key = z.output<typeof keys.Key>;
export type IssuedKey = z.output<typeof keys.IssuedKey>;
export type KeyList = z.output<typeof keys.KeyList>;
export type ReportPage = z.output<typeof abuse.ReportPage>;
export type Ruling = z.input<typeof abuse.Ruling>;
export type BlockedDomain = z.output<typeof abuse.BlockedDomain>;
export type Blocklist = z.output<typeof abuse.Blocklist>;
export type ErrorBody = z.output<typeof errors.ErrorBody>;
