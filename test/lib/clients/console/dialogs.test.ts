import { expect, test } from '@jest/globals';
import { expectAccessible } from './support/axe.js';
import { becomes, button, field, focused, heading, shows, useSharedConsole } from './support/console.js';

const { newAuthor, openLink, read } = useSharedConsole();

const question = (page) => page.getByRole('alertdialog');
const closes = (page) => page.locator('dialog').first().waitFor({ state: 'detached' });

const accidents = {
  Escape: (page) => page.keyboard.press('Escape'),
  'the backdrop': (page) => page.mouse.click(2, 2),
  'the close button': (page) => button(page, 'Close dialog').click(),
  "a phone's Back gesture": (page) => page.getByRole('dialog').evaluate((dialog) => dialog.close()),
};

test('an untouched dialog closes at once, and an edited one asks first, however it is dismissed', async () => {
  const { page, id } = await openLink({ title: 'Old' });
  for (const dismiss of Object.values(accidents)) {
    await button(page, 'Edit').click();
    await field(page, 'Title').fill('Changed back');
    await field(page, 'Title').fill('Old');
    await dismiss(page);
    await closes(page);

    await button(page, 'Edit').click();
    await field(page, 'Title').fill('Typed');
    await dismiss(page);
    await button(question(page), 'Keep editing').click();
    expect(await field(page, 'Title').inputValue()).toBe('Typed');
    await dismiss(page);
    await button(question(page), 'Discard').click();
    await closes(page);
    expect(await focused(button(page, 'Edit'))).toBe(true);
  }
  expect((await read(id)).title).toBe('Old');
});

test('no number of presses of Escape drops an edit, also one that was made with a button', async () => {
  const rules = [{ name: 'phones', if: { devices: ['mobile'] }, url: 'https://example.com/' }];
  const { page } = await openLink({ rules });
  await button(page, 'Edit').click();
  await button(page, 'Remove rule 1').click();
  for (let round = 0; round < 3; round++) {
    await page.keyboard.press('Escape');
    await becomes(() => focused(button(page, 'Keep editing')), true);
    if (round === 0) await expectAccessible(page);
    await page.keyboard.press('Escape');
    await becomes(() => focused(button(page, 'Add a rule')), true);
  }
  await button(page, 'Cancel').click();
  await closes(page);
});

test('Back asks before it drops an edit, and then returns the focus to the link that was followed', async () => {
  const author = await newAuthor();
  const { code } = await author.create();
  const page = await author.open();
  const row = page.locator('a.short-url', { hasText: code });
  await row.click();
  await button(page, 'Edit').click();
  await field(page, 'Title').fill('Typed');
  await page.goBack();
  const leaving = page.getByRole('dialog', { name: 'Leave this page?' });
  await shows(leaving, 'has not been saved');
  await button(leaving, 'Cancel').click();
  expect(await field(page, 'Title').inputValue()).toBe('Typed');

  await page.goBack();
  await button(leaving, 'Leave').click();
  await heading(page, 'Links').waitFor();
  await becomes(() => focused(row), true);
});
