import path from 'node:path';
import { packageRoot } from '../../lib/artifacts.js';

/** Every released commit, oldest first. */
const COMMITS = ['4d8a4bb', 'd798b07'];

/** `root` is where build-releases.ts checks the commit out and builds it. */
export const releases = COMMITS.map((commit, index) => ({
  commit,
  root: path.join(packageRoot, '.releases', commit),
  /** Whether it is that release or a later one, and so has what that one added. */
  isAtLeast: (other) => COMMITS.slice(0, index + 1).includes(other),
}));

/** The tests that show that a check can fail need only one release. */
export const [firstRelease] = releases;

export const latestRelease = releases.at(-1);
