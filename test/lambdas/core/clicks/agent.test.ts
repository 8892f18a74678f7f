import { expect, test } from '@jest/globals';
import { parseUserAgent } from '../../../../lambdas/core/clicks/agent.js';
import { MISLEADING_AGENTS } from '../../../support/agents.js';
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

test.each(MISLEADING_AGENTS)('%s is counted as the system and the device that rules see', (text, system, device) => {
  expect(parseUserAgent(logged(text))).toMatchObject({ system: { ios: 'iOS', android: 'Android' }[system], device });
});

test("a model's name is not taken for the browser's", () => {
  expect(parseUserAgent(logged(android('Focus 5'))).browser).toBe('Chrome');
});

const webView = (app) => `${android('AB-100 Build/TP1A; wv')} ${app}`;
const iphoneView = (app) => agents.iphone.text.replace(/Version.*/, `Mobile/15E148 ${app}`);

test.each([
  'MicroMessenger/8.0.50.2701(0x2800323A) Process/toolsmp WeChat/arm64 NetType/5G Language/zh_CN',
  'QQ/9.0.10 NetType/WIFI Pixel/1024x768',
  'Weibo (AB-Radar__weibo__14.1.0__android__android14)',
  'AlipayDefined(nt:WIFI,ws:393|0|2.75) AliApp(AP/10.5.70) AlipayClient/10.5.70',
  'AliApp(DingTalk/7.5.0) Channel/download',
  'NewsArticle/9.6.0 ToutiaoMicroApp/2.31.1',
  'aweme_290100 AppName/aweme Channel/download BytedanceWebview/d8a21c6',
  'qqnews/7.3.20',
  'NewsApp/103.1',
  'SogouMSE,SogouMobileBrowser/6.2.1',
  'SogouSearch Android1.0 version3.0',
  'baiduboxapp/13.50.0 (Baidu; P1 14)',
  'YJApp-ANDROID jp.co.yahoo.android.yjtop/3.190.0',
  'YJApp-IOS jp.co.yahoo.ipn.appli/4.140.0',
  'SmartNews/24.12.0',
  'Line/14.20.1/IAB',
  'KAKAOTALK/11.2.0 (INAPP)',
  'NAVER(inapp; search; 2000; 12.9.1)',
  'DaumApps/7.1.0 DaumDevice/mobile',
])('the browser inside %s is a person', (app) => {
  expect(parseUserAgent(logged(webView(app)))).toMatchObject({ isBot: false, system: 'Android', device: 'mobile' });
  expect(parseUserAgent(logged(iphoneView(app)))).toMatchObject({ isBot: false, system: 'iOS', device: 'mobile' });
});

test.each([
  webView('MicroMessenger/8.0.50 mpcrawler'),
  webView('SogouMSE (compatible; Sogou wap spider/4.0)'),
  webView('NewsArticle/9.6.0; Bytespider'),
  webView('baiduboxapp/13.50.0 (compatible; Baiduspider-render/2.0)'),
  webView('Line/14.20.1').replace('Chrome', 'HeadlessChrome'),
  iphoneView('(compatible; Y!J-MMP/1.0; +https://www.yahoo-help.jp/)'),
  android('Pixel 8; ExampleBot/1.0'),
  'Sogou inst spider/4.0',
  'facebookexternalhit/1.1; kakaotalk-scrap/1.0',
  'MicroMessenger Client',
])("an app's maker's crawler is a bot: %s", (text) => expect(parseUserAgent(logged(text)).isBot).toBe(true));
