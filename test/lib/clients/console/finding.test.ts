import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  findRow,
  focused,
  heading,
  lists,
  offers,
  region,
  shows,
  useSharedConsole,
} from './support/console.js';
import { shorten } from './support/shorten.js';

const { authorWith } = useSharedConsole();

test('the filter, the rows and the scroll position survive Back, a reload and "Your links"', async () => {
  const { open, codes } = await authorWith([{}, ...Array(90).fill({ tags: ['sale'] })]);
  const tagged = codes.slice(1);
  const page = await open();
  await field(page, 'Tag').fill('sale');
  for (const count of [25, 50, 75]) {
    await lists(page, tagged.slice(0, count));
    await button(page, 'Show more').click();
  }
  const row = page.getByRole('link', { name: tagged[80] });
  await row.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const position = async () => Math.round((await row.boundingBox()).y / 5);
  const before = await position();
  async function expectSamePlace() {
    await lists(page, tagged);
    await becomes(position, before);
    expect(await field(page, 'Tag').inputValue()).toBe('sale');
  }

  await row.click();
  await heading(page, 'History').waitFor();
  await page.goBack();
  await expectSamePlace();
  await becomes(() => focused(row), true);
  await page.reload();
  await expectSamePlace();

  await row.click();
  await heading(page, 'History').waitFor();
  await page.reload();
  await page.getByRole('link', { name: 'Your links' }).click();
  await expectSamePlace();

  await page.getByRole('link', { name: 'Links', exact: true }).click();
  await lists(page, codes.slice(0, 25));
});

test('Ctrl-click anywhere on a row opens its link in a new tab, signed in', async () => {
  const { open, codes } = await authorWith([{}]);
  const page = await open();
  const [tab] = await Promise.all([
    page.context().waitForEvent('page'),
    findRow(page, codes[0]).click({ position: { x: 500, y: 8 }, modifiers: ['ControlOrMeta'] }),
  ]);
  await tab.waitForURL(`**/app/#/links/${codes[0]}`);
  await heading(tab, 'History').waitFor();
  await lists(page, codes);
});

test('tags in use are offered in the filter, and after each comma in a form', async () => {
  const { open, codes } = await authorWith([{ tags: ['print'] }, { tags: ['print', 'web', 'radio'] }]);
  const page = await open();
  await field(page, 'Tag').focus();
  await becomes(() => offers(field(page, 'Tag')), ['print', 'radio', 'web']);

  await button(page, `Edit ${codes[0]}`).click();
  const tags = field(page.getByRole('dialog'), 'Tags');
  await tags.fill('WEB, r');
  await becomes(() => offers(tags), ['WEB, radio']);
});

test("this tab's writes are filtered as the service filters", async () => {
  const { open, codes } = await authorWith([{ tags: ['Print'], title: 'Zanzibar summer café' }]);
  const page = await open('/?tag=PRINT&q=cafe+zanzibar');
  await button(page, `Edit ${codes[0]}`).click();
  await fill(page.getByRole('dialog'), { Title: 'Zanzibar winter café' });
  await confirm(page, 'Save');
  await shows(region(page, 'List of links'), 'winter');

  await shorten(page, 'example.com', { Title: 'Café in Zanzibar', Tags: 'print' });
  await shows(region(page, 'List of links'), 'Café in Zanzibar');
});

test('an empty filter in the address means any, and is not sent', async () => {
  const { open, codes } = await authorWith([{ tags: ['print'] }, {}]);
  const page = await open('/?tag=&status=%20&domain=%E2%80%8B');
  await lists(page, codes);
  await page.goto('/app/#/overview?tag=%E2%80%8B&owner=');
  await shows(page.getByRole('main'), 'These figures leave out imported clicks');
});

test("only fields for URLs ask for a phone's URL keyboard", async () => {
  const page = await (await authorWith([{}])).open();
  const keyboards = ['Long URL', 'Search', 'Tag'].map((label) => field(page, label).getAttribute('inputmode'));
  expect(await Promise.all(keyboards)).toEqual(['url', null, null]);
});
