import { expect, test } from '@jest/globals';
import { useService } from '../../support/service.js';

const { api, create } = useService();

const FILTERS = ['tag', 'external_id', 'owner', 'domain', 'status'];

test.each(['=', '', '=+', '=%09%E2%80%8B'])('a filter followed by "%s" is a 400 on every route', async (ending) => {
  const { paths } = (await api('GET', '/v1/openapi.json')).body;
  const answers = [];
  for (const [template, operations] of Object.entries(paths)) {
    for (const method of Object.keys(operations)) {
      for (const name of FILTERS) {
        const target = `${template.replace(/\{\w+\}/g, 'x')}?${name}${ending}`;
        const { status, text } = await api(method.toUpperCase(), target);
        answers.push({ request: `${method} ${target}`, isRefused: status === 400 && text.includes(' is empty') });
      }
    }
  }
  expect(answers).toContainEqual({ request: `get /v1/links?external_id${ending}`, isRefused: true });
  expect(answers.filter(({ isRefused }) => !isRefused)).toEqual([]);
});

test.each(['domain', 'owner', 'external_id'])('a link is not created with an empty %s', async (name) => {
  for (const value of ['', ' ']) {
    const { status, body } = await api('POST', '/v1/links', { body: { url: 'example.com', [name]: value } });
    expect([status, body.message]).toEqual([400, `"${name}" is empty.`]);
  }
});

test('an empty search, cursor or limit is as if it were left out', async () => {
  const { id } = await create();
  const { links } = (await api('GET', '/v1/links?q=&cursor=&limit=')).body;
  expect(links.map((link) => link.id)).toContain(id);
});
