import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  clipboard,
  field,
  focused,
  group,
  heading,
  region,
  shows,
  useSharedConsole,
} from './support/console.js';
import { activate, tabTo } from './support/keyboard.js';

const { newPage, newAuthor, openLink, read } = useSharedConsole();

test('from signing in to deleting a link, the keyboard is enough', async () => {
  const author = await newAuthor();
  const page = await newPage();
  await page.goto('/app/');
  await becomes(() => focused(field(page, 'API key')), true);
  await page.keyboard.type(`${author.key}\n`);
  await becomes(() => focused(field(page, 'Long URL')), true);
  await page.keyboard.type('example.com/keys\n');
  await page.getByText('Copied to the clipboard').waitFor();
  const code = (await clipboard(page)).split('/').at(-1);

  const edit = button(page, `Edit ${code}`);
  await activate(page, edit);
  await becomes(() => focused(field(page, 'Destination')), true);
  await page.keyboard.press('Escape');
  await becomes(() => focused(edit), true);
  await page.keyboard.press('Enter');
  await tabTo(page, field(page.getByRole('dialog'), 'Title'));
  await page.keyboard.type('Typed\n');
  await becomes(() => focused(edit), true);
  expect((await read(code)).title).toBe('Typed');

  await activate(page, region(page, 'List of links').getByRole('link', { name: code }));
  await heading(page, 'History').waitFor();
  expect(await focused(page.getByRole('main'))).toBe(true);
  await becomes(() => page.title(), `${code} · Shortlink`);
  await activate(page, button(page, 'Disable'));
  await becomes(() => focused(button(page, 'Enable')), true);
  await activate(page, button(page, 'Delete'));
  await activate(page, button(page.getByRole('dialog'), 'Delete'));
  await shows(region(page, 'Link'), 'Deleted');
});

test('a mistake among the folded options unfolds them', async () => {
  const author = await newAuthor();
  const page = await author.open();
  await field(page, 'Long URL').fill('example.com');
  await activate(page, page.getByText('More options'));
  await tabTo(page, field(page, 'Expires'));
  await page.keyboard.type('12');
  await page.getByText('More options').click();
  await button(page, 'Shorten').click();
  await becomes(() => focused(field(page, 'Expires')), true);
  expect(await author.links()).toEqual([]);
});

test('rules are added, moved and removed by keyboard, which keeps its place', async () => {
  const { page, id } = await openLink();
  const dialog = page.getByRole('dialog');
  await activate(page, button(page, 'Edit'));
  await activate(page, dialog.getByText('Rules and split'));
  for (const [index, name] of ['first', 'second', 'third'].entries()) {
    const rule = group(page, `Rule ${index + 1}`);
    await activate(page, button(page, 'Add a rule'));
    await becomes(() => focused(field(rule, 'Name')), true);
    await page.keyboard.type(name);
    await tabTo(page, field(rule, 'URL'));
    await page.keyboard.type(`example.com/${name}`);
    await activate(page, button(rule, 'Add condition systems'));
    await becomes(() => focused(field(rule, 'iOS')), true);
    await page.keyboard.press('Space');
  }

  await button(page, 'Move down rule 1').focus();
  for (const position of [2, 3, 3]) {
    await page.keyboard.press('Enter');
    await becomes(() => focused(button(page, `Move down rule ${position}`)), true);
  }
  await button(page, 'Remove rule 1').press('Enter');
  await becomes(() => focused(button(page, 'Add a rule')), true);
  await activate(page, button(page, 'Save'));
  await dialog.waitFor({ state: 'detached' });
  expect((await read(id)).rules.map(({ name }) => name)).toEqual(['third', 'first']);
});
