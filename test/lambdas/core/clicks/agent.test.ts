import { expect, test } from '@jest/globals';
import { parseUserAgent } from '../../../../lambdas/core/clicks/agent.js';
import { agents, logged } from './fixtures.js';

const android = (model) =>
  `Mozilla/5.0 (Linux; Android 14; ${model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36`;

test.each(Object.values(agents))('$text', ({ text, is }) =>
  expect(parseUserAgent(logged(text))).toMatchObject(is === 'bot' ? { isBot: true } : { ...is, isBot: false }),
);

test.each([
  'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  'Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)',
  'facebookexternalhit/1.1',
  'WhatsApp/2.24.1.6 A',
  'python-requests/2.32.3',
  'node',
  agents.chrome.text.replace('Chrome', 'HeadlessChrome'),
])('%s is a bot', (text) => expect(parseUserAgent(logged(text)).isBot).toBe(true));

test.each([
  ['a phone with "bot" in its name', android('CUBOT X50')],
  ['the browser inside Facebook', `${android('SM-A536B')} [FB_IAB/FB4A;FBAV/468.1.0.56.78;]`],
  ['the browser inside Instagram', `${android('SM-A536B')} Instagram 406.0.0.58.159 Android`],
])('%s is a person', (_, text) =>
  expect(parseUserAgent(logged(text))).toMatchObject({ system: 'Android', device: 'mobile' }),
);

test('the name of an unknown browser is not passed on', () => {
  expect(parseUserAgent(logged('Mozilla/5.0 (Windows NT 10.0; Win64; x64) JaneDoe/1.0 (x)'))).toMatchObject({
    browser: 'unknown',
    system: 'Windows',
  });
});
