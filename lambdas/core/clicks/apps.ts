// The browsers inside apps add words of their own to a user agent, such as WeChat's `Process/tools`, Alipay's bars or
// the name of a download channel. The lists of bots take many of those for a program's.

/** What the browsers inside Chinese, Japanese and Korean apps call themselves. */
const APP_NAMES = [
  ...['MicroMessenger/', 'wxwork/', String.raw`\bQQ/`, 'QQBrowser/', 'qqnews/', '__weibo__', 'sinanews'],
  ...[String.raw`AliApp\(`, 'AlipayClient/', 'DingTalk/', 'UCBrowser/', 'Quark/', 'baiduboxapp/'],
  ...['Sogou(?:MSE|MobileBrowser|Search|Explorer)', 'BytedanceWebview/', 'aweme', 'NewsArticle/', 'NewsLite/', 'Lark/'],
  ...['NewsApp/', 'sohunews', 'ifengnews', 'BiliApp/', 'ZhihuHybrid', 'Kwai/', 'TitansX/', 'jdapp;', 'xhsdiscover'],
  ...['YJApp-', 'YahooJMobileApp/', 'YahooSearch/', 'SmartNews/', 'NewsPicks/', 'Gunosy/', String.raw`\bLine/`],
  ...['KAKAO(?:TALK|STORY)', String.raw`NAVER\(inapp`, 'DaumApps/', String.raw`\bBAND/`],
];

const APP = new RegExp(APP_NAMES.join('|'), 'i');

/** How a crawler that copies a browser's user agent still names itself. Cubot makes phones. */
const CRAWLER = /(?<!cu)bot(?![a-z])|spider|crawl|scrap|preview|headless|lighthouse|compatible;|https?:\/\//i;

export const namesCrawler = (userAgent: string): boolean => CRAWLER.test(userAgent);

export const isAppBrowser = (userAgent: string): boolean =>
  userAgent.includes('AppleWebKit/') && APP.test(userAgent) && !namesCrawler(userAgent);
