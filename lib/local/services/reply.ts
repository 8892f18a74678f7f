export interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: string;
}

export const json = (status: number, body: object): Reply => ({
  status,
  type: 'application/x-amz-json-1.1',
  body: JSON.stringify(body),
});

export const awsError = (__type: string, message: string): Reply => json(400, { __type, message });

export const xml = (status: number, body: string): Reply => ({ status, type: 'text/xml', body });
