import { hash, randomBytes } from 'node:crypto';

export const randomToken = (): string => randomBytes(12).toString('base64url');

/** A fixed-size hash of `parts`. */
export const digest = (...parts: readonly unknown[]): string => hash('sha256', JSON.stringify(parts), 'base64url');
