// Messages in the control table. DynamoDB bills by size, and a message of clicks shrinks to a fraction.
import { gunzipSync, gzipSync } from 'node:zlib';

export const pack = (value: unknown): Uint8Array => gzipSync(JSON.stringify(value));

export const unpack = (bytes: Uint8Array): unknown => JSON.parse(gunzipSync(bytes).toString());
