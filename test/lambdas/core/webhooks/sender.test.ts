// Only `parseTarget`, which connects to nothing, is given any address but loopback.
import dns from 'node:dns';
import net from 'node:net';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { createSender } from '../../../../lambdas/core/webhooks/sender.js';
import { parseTarget } from '../../../../lambdas/core/webhooks/target.js';
import { listen } from '../../../../lib/local/loopback.js';
import { useReceivers, verify } from '../../../support/receiver.js';

const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
const message = { id: 'msg_1', payload: { type: 'link.created', data: { title: 'é😀' } } };
const startReceiver = useReceivers();
afterEach(() => jest.restoreAllMocks());

const PRIVATE = [
  ...['10.0.0.1', '172.16.0.1', '192.168.1.1', '169.254.169.254', '100.64.0.1', '0.0.0.0', '224.0.0.1'],
  ...['[::]', '[fe80::1]', '[fd00:ec2::254]', '[::ffff:10.0.0.1]', '[64:ff9b::a00:1]', '0xa.1', '167772161'],
  ...['intranet', 'printer.local', 'db.ec2.internal.'],
];
const LOOPBACK = ['127.0.0.1', '127.9.9.9', '2130706433', '[::1]', 'localhost', 'LOCALHOST.', 'a.localhost'];
const PUBLIC = [
  'hooks.example.com',
  'localhost.example.com',
  '127.0.0.1.example.com',
  '93.184.216.34',
  '[2606:2800::1]',
];

describe('a URL', () => {
  const isAccepted = (network) => (host) => {
    try {
      return Boolean(parseTarget(`https://${host}/`, network));
    } catch (error) {
      expect(error).toMatchObject({ code: 'invalid_url', message: expect.stringContaining('must be on') });
      return false;
    }
  };

  test.each([
    ['public', PUBLIC],
    ['loopback', LOOPBACK],
  ])('on the %s network may have only its hosts', (network, hosts) => {
    expect([...PRIVATE, ...LOOPBACK, ...PUBLIC].filter(isAccepted(network))).toEqual(hosts);
  });

  test('on the public network must be https, and is stored in its normal form', () => {
    expect(() => parseTarget('http://example.com/', 'public')).toThrow('must start with https://');
    expect(() => parseTarget('https://example.com/a\nb', 'public')).toThrow('must be a whole URL');
    expect(parseTarget('HTTPS://Example.com:443/é?a#b', 'public')).toBe('https://example.com/%C3%A9?a');
  });
});

test('on the public network, no connection is made to loopback, by address or by a name that resolves to it', async () => {
  let connections = 0;
  const server = net.createServer((socket) => (connections++, socket.destroy()));
  const { port } = new URL(await listen(server));
  const address = '127.0.0.1';
  const lookup = jest.fn((_, { all }, done) => (all ? done(null, [{ address, family: 4 }]) : done(null, address, 4)));
  const send = (network, host) => createSender(network, lookup)({ url: `https://${host}:${port}/`, secret }, message);
  try {
    expect((await send('public', 'hooks.invalid')).error).toBe(
      "The URL's host name has an address that is not public.",
    );
    expect((await send('public', address)).error).toContain('must be on the public internet');
    expect([connections, lookup.mock.calls.length]).toEqual([0, 1]);
    await send('loopback', address);
    expect(connections).toBe(1);
  } finally {
    server.close();
  }
});

test('on the loopback network, no name is resolved', async () => {
  const receiver = await startReceiver();
  const lookup = jest.spyOn(dns, 'lookup').mockImplementation((_name, _options, done) => done(new Error('Resolved.')));
  const send = (host) => createSender('loopback')({ url: receiver.url.replace('127.0.0.1', host), secret }, message);
  expect((await send('hooks.invalid')).error).toContain('must be on localhost');
  expect(await send('app.localhost')).toEqual({ status: 204, durationMs: expect.any(Number) });
  expect(receiver.requests.map((request) => verify(secret, request))).toEqual([message.payload]);
  expect(lookup).not.toHaveBeenCalled();
});

test.each([301, 302, 307, 308])('a %d is a failure, and is not followed', async (status) => {
  const elsewhere = await startReceiver();
  const { url } = await startReceiver((_, response) => response.writeHead(status, { location: elsewhere.url }).end());
  const { error } = await createSender('loopback')({ url, secret }, message);
  expect([error, elsewhere.requests]).toEqual([`The endpoint answered ${status}. Redirects are not followed.`, []]);
});

test('a closed port, a hang-up and a body without end each give an outcome', async () => {
  const receiver = await startReceiver((_, response) => response.destroy());
  const send = () => createSender('loopback')({ url: receiver.url, secret }, message);
  expect((await send()).error).toBe('The connection was closed without an answer.');
  receiver.answer = (_, response) => response.writeHead(200).write('more to come');
  expect(await send()).toEqual({ status: 200, durationMs: expect.any(Number) });
  await receiver.down();
  expect((await send()).error).toBe('The connection was refused.');
});
