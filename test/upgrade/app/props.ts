// Compiles only if every prop of the release is still a prop, and takes every value that it took.
// `released` is a copy of the release's types.
import type { ShortlinkProps as Current } from 'shortlink';
import type { ShortlinkProps as Released } from './released/lib/index.js';

export const upgrade = (props: Released): Pick<Current, keyof Released> => props;
