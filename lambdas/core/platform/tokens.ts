import { hash, randomBytes } from 'node:crypto';

/** 96 bits in base64url. */
export const randomToken = (): string => randomBytes(12).toString('base64url');

/** A fixed-size hash of `parts`. */
export const digest = (...parts: readonly unknown[]): string => hash('sha256', JSON.stringify(parts), 'base64url');
