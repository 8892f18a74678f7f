// Compiles only if every prop of the release is still a prop, and takes every value that it took.
// The release is imported by its path, because TypeScript takes two packages of one name and version for the same.
import type { ShortlinkProps as Current } from 'shortlink';
import type { ShortlinkProps as Released } from './released/dist/types/lib/index.js';

export const upgrade = (props: Released): Pick<Current, keyof Released> => props;
