import type { Vocabulary } from '../../../../lambdas/contract/vocabulary.js';

const SEPARATOR = /[,;，、]/;

/** Reads names and codes with commas between them. Codes of two letters may also have only spaces between them. */
export function readList(text: string, { findCode }: Vocabulary): { codes: string[]; unknown: string[] } {
  const members = text
    .split(SEPARATOR)
    .map((member) => member.trim())
    .flatMap((member) => (/^([a-z]{2}([-_]\w+)?(\s+|$))+$/i.test(member) ? member.split(/\s+/) : member))
    .filter(Boolean);
  return {
    codes: [...new Set(members.flatMap((member) => findCode(member) ?? []))],
    unknown: members.filter((member) => !findCode(member)),
  };
}

/** The whole text, with its last member completed in each way that it can be. */
export function suggestLists(text: string, { suggestNames }: Vocabulary): string[] {
  const last = text.split(SEPARATOR).at(-1)?.trimStart() ?? '';
  return suggestNames(last).map((name) => text.slice(0, text.length - last.length) + name);
}

export const describeUnknown = (typed: string, { noun }: Vocabulary): string => `“${typed}” is not a ${noun}.`;
