import path from 'node:path';
import { packageRoot } from '../../lib/artifacts.js';

/** Every released commit, oldest first. A new release is one more line. */
const COMMITS = [
  '4d8a4bb', // Data format 1
];

/** `root` is where build-releases.ts checks the commit out and builds it. */
export const releases = COMMITS.map((commit) => ({ commit, root: path.join(packageRoot, '.releases', commit) }));
