// A scope is whose clicks an item holds, and is the clicks table's partition key: a link's key, or a rollup's.

/** No link's key holds this character. */
const ROLLUP = '#';

export const EVERYONE = `${ROLLUP}everyone`;

export const toOwnerScope = (owner: string): string => `${ROLLUP}owner#${owner}`;

/** Holds no clicks, but which of an unlock's requests is its click. */
export const toUnlockScope = (id: string): string => `${ROLLUP}unlock#${id}`;

export const isRollup = (scope: string): boolean => scope.startsWith(ROLLUP);
