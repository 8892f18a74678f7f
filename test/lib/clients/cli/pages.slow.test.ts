import { expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';

const service = useService();

test('a tag is replaced on more than a page of links, although that takes them out of the list', async () => {
  const { key, owner } = await service.issueKey({ owner: 'paged' });
  const run = async (line) => (await shortlink(service, line.split(' '), { key })).out;
  for (const count of [100, 5]) {
    const links = Array(count).fill({ url: 'https://example.com/', owner, tags: ['spring'] });
    await service.api('POST', '/v1/links/batch', { body: { links } });
  }
  const line = 'edit --where-tag spring --add-tag q2 --remove-tag spring';
  expect(await run(`${line} --dry-run`)).toContain('Would change 105 links.');
  expect(await run(line)).toBe('Changed 105 links.\n');
  expect(JSON.parse(await run('list --json')).map(({ tags }) => tags)).toEqual(Array(105).fill(['q2']));
});
