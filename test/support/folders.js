import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const scratchFolder = () => mkdtemp(path.join(tmpdir(), 'shortlink-test-'));

export const removeFolder = (folder) => rm(folder, { recursive: true, force: true });
