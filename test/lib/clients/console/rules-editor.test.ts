import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  focused,
  group,
  isInView,
  loseNextAnswer,
  PHONE,
  region,
  shows,
  toggle,
  useSharedConsole,
} from './support/console.js';
import { showsFault } from './support/issues.js';

const { newAuthor, openLink, read } = useSharedConsole();

const exact = {
  name: 'exact',
  url: 'https://example.com/exact',
  if: {
    countries: ['XK', 'DE'],
    systems: ['linux', 'ios'],
    languages: ['de-at', 'gsw'],
    query: { 'a b': 'c, d&e', empty: '' },
    from: '2031-01-01T09:00:17.250Z',
    until: '2031-06-30T23:59:59.999Z',
  },
};
const phones = { name: 'phones', url: 'https://example.com/phones', if: { devices: ['mobile'] } };
const split = [1 / 3, 2].map((weight, index) => ({ name: `v${index}`, url: `https://example.com/${index}`, weight }));

test('a link is made with every kind of condition and a split, and shows them in words', async () => {
  const author = await newAuthor();
  const page = await author.open('/', { timezoneId: 'Europe/Berlin' });
  await fill(page, { 'Long URL': 'example.com' });
  for (const title of ['More options', 'Rules and split']) await toggle(page, title);
  await button(page, 'Add a rule').click();
  const rule = group(page, 'Rule 1');
  for (const name of ['countries', 'systems', 'devices', 'languages', 'query', 'period']) {
    await button(rule, `Add condition ${name}`).click();
  }
  await button(rule, 'Add a parameter').click();
  await fill(rule, {
    Name: 'dach',
    URL: 'example.com/de',
    Countries: 'germany, at, UK',
    Languages: 'German, pt_BR',
    'Parameter 1 name': 'from',
    'Parameter 1 value': 'poster',
    'Parameter 2 name': 'flag',
    From: '2099-01-01T01:00',
  });
  await shows(rule, 'Germany (DE), Austria (AT), United Kingdom (GB)');
  for (const label of ['iOS', 'Android', 'Tablet']) await field(rule, label).check();
  await button(page, 'Add a split').click();
  await fill(group(page, 'Variant 1'), { Weight: '7' });
  await fill(group(page, 'Variant 2'), { Weight: '3', URL: 'example.com/b' });
  await becomes(() => page.locator('.share').allTextContents(), ['70%', '30%']);
  await button(page, 'Create link').click();
  await shows(page.locator('.link-row'), '1 rule\nSplit');

  const [link] = await author.links();
  expect(link.rules[0].if).toEqual({
    countries: ['DE', 'AT', 'GB'],
    systems: ['ios', 'android'],
    devices: ['tablet'],
    languages: ['de', 'pt-br'],
    query: { from: 'poster', flag: '' },
    from: '2099-01-01T00:00:00.000Z',
  });
  expect(link.split).toEqual([
    { name: 'A', url: 'https://example.com/', weight: 7 },
    { name: 'B', url: 'https://example.com/b', weight: 3 },
  ]);
  await page.locator('.link-row .short-url').click();
  for (const name of ['Routing', 'History']) {
    await shows(region(page, name), '1. dach in Germany, Austria, or United Kingdom · on iOS or Android · on a tablet');
    await shows(region(page, name), 'B 30%');
  }
});

test('what an edit does not touch is neither sent nor altered, down to the millisecond', async () => {
  const fields = { rules: [exact, phones], split, starts_at: '2020-01-01T00:00:59.500Z', password: 'x', max_clicks: 5 };
  const { page, id, patches } = await openLink(fields, { timezoneId: 'America/St_Johns', locale: 'de-DE' });
  await button(page, 'Edit').click();
  await fill(page, { Title: 'Only this' });
  await confirm(page, 'Save');
  await button(page, 'Edit').click();
  await button(page, 'Move up rule 2').click();
  await fill(group(page, 'Rule 1'), { Name: 'renamed' });
  await confirm(page, 'Save');

  const rules = [{ ...phones, name: 'renamed' }, exact];
  expect(patches.map(([, body]) => body)).toEqual([{ title: 'Only this' }, { rules }]);
  expect(await read(id)).toMatchObject({ rules, split, starts_at: fields.starts_at, has_password: true });
});

test('conditions, variants, rules and the split are removed', async () => {
  const { page, id } = await openLink({ rules: [exact], split: [...split, { ...split[1], name: 'last' }] });
  await button(page, 'Edit').click();
  for (const name of ['condition countries', 'condition languages', 'condition period', 'variant 1']) {
    await button(page, `Remove ${name}`).click();
  }
  await confirm(page, 'Save');
  const link = await read(id);
  expect(link.rules[0].if).toEqual({ systems: exact.if.systems, query: exact.if.query });
  expect(link.split.map(({ name }) => name)).toEqual(['v1', 'last']);

  await button(page, 'Edit').click();
  for (const name of ['Remove rule 1', 'Remove the split']) await button(page, name).click();
  await confirm(page, 'Save');
  expect(await read(id)).toMatchObject({ rules: [], split: [] });
  await shows(region(page, 'History'), 'Rules: removed');
});

test('on a phone, an error in a rule or a variant is beside its field, in view, and loses nothing', async () => {
  const { page, id } = await openLink({ rules: [phones, exact], split }, { ...PHONE, expectedErrors: [400] });
  await button(page, 'Edit').click();
  for (const [name, label, typed, message] of [
    ['Rule 2', 'Countries', 'de, Atlantis', '“Atlantis” is not a country.'],
    ['Rule 2', 'Countries', ' ', 'is empty'],
    ['Rule 2', 'Until', '2030-01-01T00:00', 'must be after the start of the period.'],
    ['Rule 2', 'Languages', 'zz', '"zz"'],
    ['Rule 2', 'URL', 'ftp://example.com', 'has the scheme'],
    ['Rule 2', 'Parameter 2 name', 'a b', 'This parameter is named twice.'],
    ['Rule 1', 'Name', 'default', 'cannot be "default"'],
    ['Variant 2', 'Weight', '0', 'above 0'],
  ]) {
    const input = field(group(page, name), label);
    const before = await input.inputValue();
    await input.fill(typed);
    await input.press('Enter');
    await showsFault(input, message);
    await isInView(page.locator('.fault:not(:empty)'));
    expect(await input.inputValue()).toBe(typed);
    await input.fill(before);
  }
  expect(await read(id)).toMatchObject({ rules: [phones, exact], split });
});

test('a rule without a condition is not saved', async () => {
  const { page, id } = await openLink({ rules: [phones] }, { expectedErrors: [400] });
  await button(page, 'Edit').click();
  await button(page, 'Remove condition devices').click();
  await button(page, 'Save').click();
  await shows(group(page, 'Rule 1').getByRole('alert'), 'Add a condition');
  await becomes(() => focused(group(page, 'Rule 1').getByRole('alert')), true);
  expect((await read(id)).rules).toEqual([phones]);
});

test("a rule whose save lost its answer is not taken for another's edit", async () => {
  const { page, id } = await openLink({ rules: [phones] }, { expectedErrors: [412, 'ERR_CONNECTION_RESET'] });
  await loseNextAnswer(page, 'PATCH', `**/v1/links/${id}`);
  await button(page, 'Edit').click();
  await fill(group(page, 'Rule 1'), { URL: 'Example.org/typed loosely' });
  await button(page, 'Save').click();
  await shows(page.getByRole('alert'), 'did not answer');
  await confirm(page, 'Save');
  await shows(region(page, 'Routing'), 'https://example.org/typed%20loosely');
});
