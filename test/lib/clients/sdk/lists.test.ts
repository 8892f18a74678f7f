import { expect, test } from '@jest/globals';
import { ApiClient } from '../../../../lib/clients/sdk/api-client.js';
import { describeReportedUrl, findReportedLink } from '../../../../lib/clients/sdk/reports.js';

/** A client whose service answers with `pages` in turn. `queries` records what it was asked. */
function createPagedClient(pages) {
  const queries = [];
  const client = new ApiClient({ origin: 'https://s.example' }, async ({ url }) => {
    const page = pages[queries.push(url.search) - 1];
    return { status: 200, headers: {}, bytes: new TextEncoder().encode(JSON.stringify(page)) };
  });
  return { client, queries };
}

const wholeLists = [
  ['listKeys', 'keys'],
  ['getBlocklist', 'domains'],
];

test.each(wholeLists)('%s follows the cursor, and sends no limit', async (method, name) => {
  const { client, queries } = createPagedClient([
    { [name]: [1, 2], next_cursor: 'a' },
    { [name]: [], next_cursor: 'b' },
    { [name]: [3], next_cursor: null },
  ]);
  expect(await client[method]()).toEqual({ [name]: [1, 2, 3], next_cursor: null });
  expect(queries).toEqual(['', '?cursor=a', '?cursor=b']);
});

test('a reported link is found on a later page', async () => {
  const { client } = createPagedClient([
    { reports: [{ id: 'a', code: 'b' }], next_cursor: 'a' },
    { reports: [{ id: 'b', code: 'b' }], next_cursor: null },
  ]);
  expect(await findReportedLink(client, 'b')).toEqual({ id: 'b', code: 'b' });
});

test.each([
  ['https://a.example/long', undefined],
  [null, undefined],
  [undefined, undefined],
  ['https://a.example/lo', 'Reported when it led to https://a.example/lo'],
  ['https://b.example/lo…', 'Reported when it led to https://b.example/lo…'],
  ['https://a.example/lo…', expect.stringContaining('the same start')],
])('a report about %s is compared with where the link leads', (url, description) => {
  expect(describeReportedUrl({ url }, 'https://a.example/long')).toEqual(description);
});
