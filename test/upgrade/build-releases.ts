// Builds each release from git history, with its own lockfile. A finished build is kept for the next run.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../../lib/artifacts.js';
import { releases } from './releases.js';

for (const { commit, root } of releases) {
  const finished = path.join(root, '.built');
  if (existsSync(finished)) continue;

  const archive = spawnSync('git', ['archive', commit], { cwd: packageRoot, maxBuffer: Infinity });
  if (archive.status !== 0) {
    console.error(`The release ${commit} is not in this clone's history. If it is shallow, run git fetch --unshallow.`);
    process.exit(1);
  }
  console.log(`Building the release ${commit}`);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  execFileSync('tar', ['-x'], { cwd: root, input: archive.stdout });
  // The package's `prepare` script builds it.
  execFileSync('npm', ['ci', '--prefer-offline', '--no-audit', '--no-fund'], { cwd: root, stdio: 'inherit' });
  writeFileSync(finished, '');
}
