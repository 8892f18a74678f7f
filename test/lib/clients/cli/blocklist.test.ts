import { expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';

const service = useService();
const run = (line) => shortlink(service, line.split(' '));
const put = (domain, body) => service.api('PUT', `/v1/blocklist/${encodeURIComponent(domain)}`, { body });

test('the API keeps the entry of a domain that is added again, but for a reason that is sent', async () => {
  const { body: entry } = await put('again.example', { reason: 'Phishing' });
  expect((await put('again.example')).body).toEqual(entry);
  expect((await put('again.example', { reason: 'Malware' })).body).toEqual({ ...entry, reason: 'Malware' });
  expect((await put('again.example', { reason: null })).body).toEqual({ ...entry, reason: null });
});

test.each(['https:', 'HTTP:'])('the API does not take %s for a domain', async (typed) => {
  expect((await put(typed)).body.message).toContain('is not a domain');
});

test('the command takes a pasted URL, and points out the parent of www.', async () => {
  expect(await run('blocklist add https:/www.evil.example/x --reason Phishing')).toEqual({
    code: 0,
    out: 'Blocked www.evil.example and its subdomains.\n',
    err: expect.stringContaining('shortlink blocklist add evil.example'),
  });
  expect((await run('blocklist add www.evil.example')).out).toBe('www.evil.example was already blocked: Phishing\n');
});

test('the command does not take a range for one address', async () => {
  expect(await run('blocklist add 203.0.113.0/24')).toEqual({
    code: 2,
    out: '',
    err: expect.stringContaining('range'),
  });
  expect((await run('blocklist')).out).not.toContain('203.0.113');
});

test('the command says what stays blocked', async () => {
  for (const domain of ['bad.example', 'shop.bad.example']) await put(domain);
  expect((await run('blocklist remove Shop.Bad.example')).out).toContain('stay blocked, because bad.example is listed');
  expect((await run('blocklist remove typo.example')).out).toBe('typo.example was not on the blocklist.\n');
});
