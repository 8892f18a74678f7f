import { once } from 'node:events';
import path from 'node:path';
import type { MessagePort } from 'node:worker_threads';
import { AbstractKeyIterator, AbstractValueIterator } from 'abstract-level';
import dynalite from 'dynalite';
import kinesalite from 'kinesalite';
import { close, listenAsService } from '../loopback.js';
import type { StorageEndpoints } from './storage.js';

// dynalite 4.0.0 ends an iterator by calling `return()`, which Level's iterators lack, so each query would leak one.
// package.json pins that version. Remove the patch and the pin once a release closes its iterators.
for (const { prototype } of [AbstractKeyIterator, AbstractValueIterator]) {
  Object.assign(prototype, {
    return(this: { close(): Promise<void> }) {
      return this.close();
    },
  });
}

/** The storage thread: posts its endpoints, and serves until it is sent a message. */
export async function runEngines(parent: MessagePort, folder: string): Promise<void> {
  const database = dynalite({ path: path.join(folder, 'dynamodb'), createTableMs: 0 });
  const stream = kinesalite({ path: path.join(folder, 'kinesis'), createStreamMs: 0, shardLimit: 100 });
  const endpoints = { dynamodb: await listenAsService(database), kinesis: await listenAsService(stream) };
  parent.postMessage(endpoints satisfies StorageEndpoints);
  await once(parent, 'message');
  await Promise.all([close(database), close(stream)]);
}
