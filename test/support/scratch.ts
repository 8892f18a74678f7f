import path from 'node:path';
import { afterAll, beforeAll } from '@jest/globals';
import { removeFolder, scratchFolder } from './folders.js';

/** A temporary folder for this test file. Returns a function that gives a new path in it. */
export function useScratch() {
  let root;
  let made = 0;
  beforeAll(async () => void (root = await scratchFolder()));
  afterAll(() => removeFolder(root));
  return () => path.join(root, String(made++));
}
