import { zipSync } from 'fflate';
import type { Link } from '../../../../lambdas/api/types.js';
import { isLiveStatus } from '../../../../lambdas/contract/link-status.js';
import type { ApiClient } from '../api-client.js';
import { formatCount } from '../text.js';
import { nameFiles } from './file-names.js';
import { InputError } from '../errors.js';
import { loadQrImage, type QrStyle } from './qr-image.js';
import { runEach, type RunOptions } from './run-each.js';

/** A zip is built in memory. */
const MAX_ZIPPED = 10_000;

/** Where QR codes are saved. */
export interface QrTarget {
  readonly existing?: readonly string[];
  readonly save: (name: string, bytes: Uint8Array) => unknown;
}

/** Saves a QR code for each link. Each result is the name of its file. */
export function createQrSaver(client: ApiClient, all: readonly Link[], style: QrStyle, target: QrTarget) {
  const ids = all.map(({ id }) => id);
  const names = nameFiles(ids, style.format, target.existing);
  async function saveOne({ id }: Link): Promise<string> {
    const name = names.get(id) ?? id;
    await target.save(name, new Uint8Array(await (await loadQrImage(client, id, style)).arrayBuffer()));
    return name;
  }
  /** @param links Those that an earlier call left, to go on from there. */
  return (links = all, options?: RunOptions) => runEach(links, saveOne, options);
}

export class QrZip implements QrTarget {
  private readonly files = new Map<string, Uint8Array>();

  constructor(count: number) {
    if (count <= MAX_ZIPPED) return;
    throw new InputError(`A zip holds up to ${formatCount(MAX_ZIPPED)} QR codes. Choose fewer links.`);
  }

  readonly save = (name: string, bytes: Uint8Array) => this.files.set(name, bytes);

  toBytes(): Uint8Array<ArrayBuffer> {
    return zipSync(Object.fromEntries([...this.files].sort(([a], [b]) => (a < b ? -1 : 1))));
  }
}

/** A warning before they are printed. Undefined if every link works or will. */
export function describeDeadLinks(links: readonly Link[]): string | undefined {
  const dead = links.filter(({ status }) => !isLiveStatus(status));
  if (dead.length === 0) return undefined;
  const states = new Intl.ListFormat('en', { type: 'disjunction' }).format(new Set(dead.map(({ status }) => status)));
  return `${formatCount(dead.length)} of the links ${dead.length === 1 ? 'is' : 'are'} ${states}.`;
}
