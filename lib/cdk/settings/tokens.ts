// How the CDK encodes a value that is unknown until deployment. The local stack shares the kinds, and must run without the CDK.

/** In a string, or as the only member of a list. */
export const isToken = (value: string): boolean => /[$#]\{Token\[/.test(value);

export const isListToken = ([first]: readonly string[]): boolean => first?.startsWith('#{Token[') ?? false;

export const isNumberToken = (value: number): boolean => value < -1e289 && value > -1e290;

/** Looks inside lists and objects too. */
export function hasToken(value: unknown): boolean {
  if (typeof value === 'string') return isToken(value);
  if (typeof value === 'number') return isNumberToken(value);
  if (typeof value !== 'object' || value === null || isConstruct(value)) return false;
  return ('resolve' in value && typeof value.resolve === 'function') || Object.values(value).some(hasToken);
}

export const isConstruct = (value: unknown): boolean =>
  typeof (value as { node?: { findAll?: unknown } } | null | undefined)?.node?.findAll === 'function';
