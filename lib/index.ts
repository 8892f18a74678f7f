export type { ShortlinkProps } from './settings/props.js';
export { Shortlink } from './stacks/shortlink.js';
