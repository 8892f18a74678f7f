const protocols = {
  dynamodb: { target: 'DynamoDB_20120810', type: 'application/x-amz-json-1.0' },
  kinesis: { target: 'Kinesis_20131202', type: 'application/x-amz-json-1.1' },
} as const;

/** Makes one call. An error has its type, such as `ResourceInUseException`, as its name. */
export type StorageCall = <Output = unknown>(action: string, input: object) => Promise<Output>;

/**
 * The stack's own client of dynalite and kinesalite. Unlike the SDK it reads none of the user's AWS settings, never
 * repeats a write by itself, and leaves records in the base64 that a Lambda event needs.
 */
export function storageClient(service: keyof typeof protocols, endpoint: string): StorageCall {
  const { target, type } = protocols[service];
  return async <Output>(action: string, input: object) => {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: {
        'content-type': type,
        'x-amz-target': `${target}.${action}`,
        'x-amz-date': '20000101T000000Z',
        authorization: 'AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=none',
      },
      body: JSON.stringify(input),
    }).catch(() => {
      throw new Error(`${service} did not answer ${action}.`);
    });
    const output = JSON.parse((await response.text()) || '{}') as Output & { __type?: string; message?: string };
    if (response.ok) return output;
    const name = output.__type?.replace(/.*#/, '');
    throw Object.assign(new Error(`${service} refused ${action}: ${output.message || String(name)}`), { name });
  };
}

/** For `catch`: ignores an error of this type. */
export const ignoreError = (name: string) => (error: unknown) => {
  if ((error as Error).name !== name) throw error;
};
