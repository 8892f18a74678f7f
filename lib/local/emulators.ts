import { createRequire } from 'node:module';
import { readManifest } from '../artifacts.js';

function isInstalled(name: string): boolean {
  try {
    createRequire(import.meta.url).resolve(name);
    return true;
  } catch {
    return false;
  }
}

/** Throws, naming them, unless the optional dependencies are installed. Only the local stack uses them. */
export function checkEmulators(): void {
  const missing = Object.keys(readManifest().optionalDependencies ?? {}).filter((name) => !isInstalled(name));
  if (missing.length === 0) return;
  throw new Error(
    `The local stack needs these optional packages, which are not installed: ${missing.join(', ')}. ` +
      'Run "npm install --include=optional". If they are still missing, npm could not build them: ' +
      'add --foreground-scripts to see why.',
  );
}
