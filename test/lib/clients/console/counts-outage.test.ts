import { expect, test } from '@jest/globals';
import { startWatchedService } from '../../../support/service.js';
import { button, confirm, field, region, shows, useConsole } from './support/console.js';

const readsClicks = ({ caller, input }) => caller === 'api' && /clicks/i.test(input.TableName ?? '');
// The SDK does not retry this error, so no request waits.
const intercept = (call) => (readsClicks(call) ? { type: 'ResourceNotFoundException' } : undefined);
const { service, admin, read } = useConsole({ intercept }, startWatchedService);

test('while clicks cannot be read, no count is shown, and a link can be edited, blocked and deleted', async () => {
  const links = [{ alias: 'counted', url: 'https://example.com/', imported_clicks: 40 }];
  await service.api('POST', '/v1/links/batch', { body: { links } });
  const page = await admin('/', { expectedErrors: [503] });
  await page.getByRole('link', { name: '– clicks', exact: true }).click();
  await shows(region(page, 'Link'), 'All-time clicks\nUnavailable');
  await button(region(page, 'Clicks'), 'Try again').waitFor();

  await button(page, 'Edit').click();
  await field(page, 'Destination').fill('https://example.com/edited');
  await confirm(page, 'Save');
  await button(page, 'Moderate').click();
  await field(page, 'Reason').fill('Malware');
  await confirm(page, 'Block');
  await button(page, 'Delete').click();
  await confirm(page, 'Delete');
  expect(await read('counted')).toMatchObject({ url: 'https://example.com/edited', status: 'deleted', blocked: true });
});
