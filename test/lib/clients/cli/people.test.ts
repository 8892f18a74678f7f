import { expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { createWebhook } from '../../../support/receiver.js';
import { startWatchedService, useService } from '../../../support/service.js';
import { forgetCreator, storeSession, WITH_SALES_TEAM } from '../../../support/sessions.js';

const oidc = JSON.parse(WITH_SALES_TEAM.env.SHORTLINK_OIDC);
const ADMINS = { email: 'eve@corp.example', owner: 'security', role: 'admin' };
const service = useService(
  { env: { SHORTLINK_OIDC: JSON.stringify({ ...oidc, access: [...oidc.access, ADMINS] }) } },
  startWatchedService,
);
const { api, create, issueKey } = service;
const run = (line, options) => shortlink(service, Array.isArray(line) ? line : line.split(' '), options);
const read = async ({ id }) => (await api('GET', `/v1/links/${id}`)).body;

test('a handover counts first, names what it could not move, and can be repeated', async () => {
  await issueKey({ owner: 'heir' });
  const rival = await create({ owner: 'heir', external_id: 'x' });
  const [stuck, deleted] = [await create({ owner: 'Heir', external_id: 'x' }), await create({ owner: 'Heir' })];
  await api('DELETE', `/v1/links/${deleted.id}`);
  expect((await run('handover Heir heir --dry-run')).out).toMatch(
    new RegExp(`^Heir has 2 links \\(1 deleted\\).\nWould not move: ${stuck.code}: .*\nNothing was changed.\n$`),
  );
  expect(await run('handover Heir heir')).toEqual({
    code: 1,
    out: expect.stringMatching(
      `^Moved 1 link from Heir to heir.\nNot moved: ${stuck.code}: The external id .*${rival.code}`,
    ),
    err: expect.stringMatching(/^Heir has 2 links[^]*again/),
  });
  expect(await read(deleted)).toMatchObject({ owner: 'heir', status: 'deleted' });

  await api('PATCH', `/v1/links/${rival.id}`, { body: { external_id: null } });
  for (const moved of [1, 0]) {
    const { code, out } = await run('handover Heir heir --json');
    expect([code, JSON.parse(out)]).toEqual([
      0,
      { from: 'Heir', to: 'heir', moved, job: expect.any(String), failed: [], unfinished: null },
    ]);
  }
});

test('a mistaken handover is refused before anything changes', async () => {
  const key = await issueKey({ owner: 'team', name: 'Ann' });
  await issueKey({ owner: 'team', name: 'Bo' });
  await issueKey({ owner: 'field sales' });
  await create({ owner: 'FieldSales' });
  const [link] = [await create({ owner: 'team' }), await create({ owner: 'team' })];
  for (const [args, cause] of [
    [['handover', 'team', 'Field  Sales', '--new-owner'], 'spelt "field sales"'],
    [['handover', 'team', 'FieldSales'], 'spelt "field sales"'],
    [['handover', 'team', 'field-salés', '--new-owner'], 'spelt "field sales"'],
    [['handover', 'Team', 'admin'], 'spelt "team"'],
    [['handover', 'team', 'nobody'], '--new-owner'],
    [['handover', '*', 'admin'], 'one owner'],
    [['keys', 'revoke', key.id, '--handover', 'admin'], 'still in use by the key “Bo”. '],
    [['keys', 'revoke', key.id, '--dry-run'], 'need --handover'],
  ]) {
    expect(await run(args)).toEqual({ code: 2, out: '', err: expect.stringContaining(cause) });
  }
  const declined = await run(`keys revoke ${key.id} --handover admin --even-if-shared`, { isTTY: true, input: 'n\n' });
  expect(declined).toMatchObject({ code: 2, err: expect.stringContaining('Revoke the key, and move') });
  expect([(await read(link)).owner, (await api('GET', '/v1/me', key)).status]).toEqual(['team', 200]);
  expect(await run('handover team nobody --new-owner --even-if-shared')).toMatchObject({
    code: 0,
    err: expect.stringContaining('"nobody" has no working key'),
  });
  expect((await read(link)).owner).toBe('nobody');
});

test('a key is revoked and its links are handed over in one command', async () => {
  const leaver = await issueKey({ owner: 'leaver' });
  const link = await create({}, leaver);
  expect(await run(`keys revoke ${leaver.id} --handover admin`)).toMatchObject({
    code: 0,
    out: `Revoked ${leaver.id}.\nMoved 1 link from leaver to admin.\n`,
  });
  expect([(await read(link)).owner, (await api('GET', '/v1/me', leaver)).status]).toEqual(['admin', 401]);
});

test('edit and keys create still take any owner, and warn of a likely typo', async () => {
  await issueKey({ owner: 'bob' });
  const { code } = await create();
  const warned = (text) => ({ code: 0, err: expect.stringContaining(text) });
  expect(await run(`edit ${code} --owner bob`)).toMatchObject({ code: 0, err: '' });
  expect(await run(`edit ${code} --owner bbo`)).toMatchObject(warned('"bbo" has no working key'));
  expect(await run(`edit ${code} --owner Bob`)).toMatchObject(warned('"Bob" and "bob" are different owners'));
  expect((await run('owners')).out).toMatch(/\nbob +- +the key \w+\nBob +yes +-\n/);
  expect(await run('keys create BOB')).toMatchObject(warned('"BOB" and "bob" are different owners'));
});

test("an admin's key is made with --role, for an owner who is named", async () => {
  expect(JSON.parse((await run('keys create ops --role admin --json')).out)).toMatchObject({ role: 'admin' });
  expect(await run('keys create ops --admin')).toMatchObject({ code: 2, out: '' });
  expect(await run('keys create')).toEqual({ code: 2, out: '', err: expect.stringContaining('owner') });
});

test("a viewer's key is made with an expiry, and is listed as expired afterwards", async () => {
  const key = (await run('keys create boss --role viewer --expires 2931-06-30')).out.trim();
  expect((await run('whoami', { key })).out).toMatch(/^boss \(viewer, key \w+, until 2931-06-30 23:59 UTC\)/);
  await storeSession(service, { owner: 'past', kind: undefined, expires_at: '2020-01-01T00:00:00.000Z' });
  const { out } = await run('keys');
  expect(out).toMatch(/boss +viewer .* 2931-06-30 +active/);
  expect(out).toMatch(/past +author .* 2020-01-01 +expired/);
});

test('a signed-in person is named, makes a key of their own, and has their session ended', async () => {
  const session = await storeSession(service, { owner: 'sales', person: 'ann@example.com' });
  expect((await run('whoami', session)).out).toMatch(/^ann@example.com for sales \(author, session /);
  const { code } = await create({}, { key: (await run('keys create', session)).out.trim() });
  expect((await run(`history ${code}`)).out).toContain('created by ann@example.com (sales)');
  const { out } = await run('keys');
  expect([out.includes('ann@example.com'), out.includes(session.id)]).toEqual([true, false]);
  expect((await run('keys sessions')).out).toMatch(new RegExp(`\n${session.id} +sales .* ann@example.com\n`));
  await run(`keys revoke ${session.id}`);
  expect((await run('keys sessions')).out).not.toContain(session.id);
});

test('the blocklist names the person who added an entry', async () => {
  const session = await storeSession(service, { owner: 'security', role: 'admin', person: 'eve@corp.example' });
  await run('blocklist add named.example', session);
  await run('blocklist add plain.example');
  expect((await run('blocklist')).out).toMatch(
    /named.example .* eve@corp.example \(security\) +-\nplain.example +\S+ +admin +-/,
  );
});

/** It wants an event that these tests never cause. */
const addWebhook = (path, as, owner) =>
  createWebhook(service, { url: `http://127.0.0.1:1/${path}`, events: ['link.clicked'], owner }, as);

test('revoking a key names the webhook that it pauses, unless that is to be kept', async () => {
  const [kept, paused] = [await issueKey({ owner: 'hooks' }), await issueKey({ owner: 'hooks', name: 'Old CRM' })];
  const [, webhook] = await Promise.all([addWebhook('kept', kept), addWebhook('paused', paused)]);
  expect((await run(`keys revoke ${kept.id} --keep-webhooks`)).out).not.toContain('Paused');
  expect((await run(`keys revoke ${paused.id}`)).out).toContain(`Paused the webhook ${webhook.id}`);
  const { out } = await run('webhooks --owner hooks');
  expect(out).toMatch(new RegExp(`active .*/kept +key ${kept.id}`));
  expect(out).toMatch(/paused .*\/paused +Old CRM[^]*The key that set its URL was revoked/);
});

test("removing a person says what was done, and names their team's webhooks whose creator is unknown", async () => {
  const session = await storeSession(service, { owner: 'sales', person: 'kim@example.com' });
  const [, ...old] = await Promise.all([
    addWebhook('kims', session),
    addWebhook('whose', undefined, 'sales'),
    addWebhook('unrelated', undefined, 'legal'),
  ]);
  for (const webhook of old) await forgetCreator(service, webhook);
  const { code, out } = await run('people remove Kim@example.com');
  expect(out).toMatch(
    /^Ended 1 session and 0 personal keys of kim@[^]*paused .*\/kims[^]*active .*\/whose +unknown\n$/,
  );
  expect([code, out.includes('unrelated'), (await run('whoami', session)).code]).toEqual([0, false, 1]);
  expect(await run('people remove kimm@example.org')).toMatchObject({
    code: 1,
    out: expect.stringContaining('spelling'),
  });
});
