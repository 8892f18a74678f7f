/** A part of a plan's `urls`. */
export type Span = readonly [start: number, end: number];

/**
 * Lists are strings, which the edge parses and searches far faster than arrays. An empty or zero value is no condition.
 * Times are epoch milliseconds.
 */
export type PlannedRule = readonly [
  name: string,
  url: Span,
  countries: string,
  systems: string,
  devices: string,
  /** With a space before and after each. One that ends in `WHOLE_TAG` covers no longer tag. */
  languages: string,
  /** A line of `name=value` for each parameter, not encoded. */
  query: string,
  from: number,
  until: number,
];

export type PlannedVariant = readonly [name: string, url: Span, weight: number];

/** All that is needed to choose a visitor's destination. It is compact, because it travels in a response header. */
export interface Plan {
  readonly rules: readonly PlannedRule[];
  readonly split: readonly PlannedVariant[];
  readonly forward: boolean;
  /** One after another. They are most of a large plan, and the edge need not parse them to take one out. */
  readonly urls: string;
}
