import { CODE_PATTERN } from '../../lambdas/contract/links.js';

export const isCode = (text: string): boolean => CODE_PATTERN.test(text);

/** The path of a short URL, with or without its scheme, and without slashes at its ends. A bare code is unchanged. */
export const extractPath = (text: string): string =>
  text
    .trim()
    .replace(/^(https?:\/\/[^/]*|[^/]*[.:][^/]*(?=\/))/i, '')
    .replace(/[?#].*/, '')
    .replace(/^\/|\/$/g, '');
