import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  isInView,
  shows,
  TALL_PHONE,
  useSharedConsole,
} from './support/console.js';

const { service, openLink, read } = useSharedConsole();

/** An open editor in which `mine` was typed while someone else saved `theirs`. */
async function editAlongside(fields, mine, theirs, settings) {
  const opened = await openLink(fields, { expectedErrors: [412], ...settings });
  await button(opened.page, 'Edit').click();
  await fill(opened.page, mine);
  await service.api('PATCH', `/v1/links/${opened.id}`, { body: theirs });
  return opened;
}

test('tags that both added and removed are shown, and merged one by one', async () => {
  const tags = ['kept', 'they-drop', 'i-drop'];
  const { page, id } = await editAlongside({ tags }, { Tags: 'mine' }, { tags: ['kept', 'i-drop', 'theirs'] });
  await button(page, 'Remove tag i-drop').click();
  await button(page, 'Save').click();
  await shows(page.getByRole('alert'), 'Tags: kept, they-drop, i-drop → kept, i-drop, theirs');
  await field(page, 'I have seen their changes').check();
  await confirm(page, 'Save');
  expect((await read(id)).tags).toEqual(['kept', 'theirs', 'mine']);
});

test('a field that was typed in and put back does not undo their change', async () => {
  const { page, id } = await editAlongside({ title: 'Old' }, { Title: 'Older', Tags: 'mine' }, { title: 'Theirs' });
  await fill(page, { Title: 'Old' });
  await button(page, 'Save').click();
  await becomes(() => field(page, 'Title').inputValue(), 'Theirs');
  await field(page, 'I have seen their changes').check();
  await confirm(page, 'Save');
  expect(await read(id)).toMatchObject({ title: 'Theirs', tags: ['mine'] });
});

test('pressing Enter or Save again cannot skip the warning, and each field that both changed is a choice', async () => {
  const mine = { Destination: 'https://example.org/mine', Title: 'Mine' };
  const theirs = { url: 'https://example.org/theirs', title: 'Theirs' };
  const { page, id, patches } = await editAlongside({}, mine, theirs);
  await page.keyboard.press('Enter');
  await shows(page.getByRole('alert'), 'Someone changed');
  await page.keyboard.press('Enter');
  await button(page, 'Save').click();

  await button(page, 'Keep their destination').click();
  await field(page, 'Replace their title with mine').check();
  await confirm(page, 'Save');
  expect(patches.map(([, patch]) => patch)).toEqual([{ url: mine.Destination, title: 'Mine' }, { title: 'Mine' }]);
  expect(await read(id)).toMatchObject({ url: theirs.url, title: 'Mine' });
});

test('a second change of theirs needs a second look, and on a phone Save stays in view', async () => {
  const theirs = { url: `https://example.org/${'long/'.repeat(300)}`, tags: ['theirs'], max_clicks: 5 };
  const { page, id } = await editAlongside({}, { Title: 'Mine' }, theirs, TALL_PHONE);
  await button(page, 'Save').click();
  await isInView(page.getByText('Someone changed'));
  await isInView(button(page, 'Save'));
  await field(page, 'I have seen their changes').check();

  await service.api('PATCH', `/v1/links/${id}`, { body: { disabled: true } });
  await button(page, 'Save').click();
  await shows(page.getByRole('alert'), 'Status: Active → Disabled');
  expect(await field(page, 'I have seen their changes').isChecked()).toBe(false);
});
