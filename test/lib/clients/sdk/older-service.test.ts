import { expect, test } from '@jest/globals';
import { formatLink } from '../../../../lib/clients/cli/format-link.js';
import { ApiClient } from '../../../../lib/clients/sdk/api-client.js';
import { Domains } from '../../../../lib/clients/sdk/domains.js';

const answering = (status, body) =>
  new ApiClient({ origin: 'https://s.example' }, async () => ({
    status,
    headers: {},
    bytes: new TextEncoder().encode(JSON.stringify(body)),
  }));

test('a link from a service without routing is a plain one on the default domain', async () => {
  const at = '2031-01-01T00:00:00.000Z';
  const old = { code: 'sale', short_url: 'https://s.example/sale', url: 'https://a.example/', tags: [], clicks: 0 };
  const client = answering(200, { links: [{ ...old, created_at: at, updated_at: at }], next_cursor: null });
  const [link] = (await client.listLinks({})).links;
  expect(link).toMatchObject({ ...old, id: 'sale', rules: [], max_clicks: null, has_password: false });
  expect(formatLink(link)).toHaveLength(11);
});

test('a service without the route for domains has one domain', async () => {
  const domains = await Domains.load(answering(404, { error: 'not_found', message: 'No such route.' }));
  expect([domains.further, domains.find('s.example')]).toEqual([[], {}]);
});

test('a client that reaches the service by a further domain visits the default one by its name', () => {
  const all = [
    { name: 's.example', default: true },
    { name: 'b.example', default: false },
  ];
  expect(new Domains(all, 'b.example').getVisitorHost()).toBe('s.example');
  expect(new Domains(all, 'b.example').find('b.example')).toEqual({ domain: 'b.example' });
  expect(new Domains(all, 'edge.example').getVisitorHost()).toBeUndefined();
});
