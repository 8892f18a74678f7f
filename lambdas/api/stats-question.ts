import { clickFilterNames, type ClickFilters } from '../contract/click-filters.js';
import type { Question } from '../core/clicks/question.js';
import { parseRange, type RangeQuery } from '../core/clicks/range.js';

export type QuestionQuery = RangeQuery & ClickFilters & { readonly compare?: 'true' | 'false' };

export const parseQuestion = (query: QuestionQuery, now = Date.now()): Question => ({
  range: parseRange(query, now),
  filters: Object.fromEntries(clickFilterNames.flatMap((name) => (query[name] ? [[name, query[name]]] : []))),
  compareAt: query.compare === 'true' ? now : undefined,
});
