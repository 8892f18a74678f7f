import { unescape } from 'node:querystring';
import Bowser from 'bowser';
import { isbot } from 'isbot';
import { LRUCache } from 'lru-cache';
import { UNKNOWN } from '../../contract/breakdowns.js';
import { findDevice, findSystem } from '../../contract/visitor.js';
import { isAppBrowser, namesCrawler } from './apps.js';

export interface Agent {
  readonly browser: string;
  readonly system: string;
  readonly device: string;
  readonly isBot: boolean;
}

const BOT: Agent = { browser: UNKNOWN, system: UNKNOWN, device: UNKNOWN, isBot: true };

/** Real user agents are far shorter. Truncating limits the cache's size and the time that the patterns take. */
const MAX_LENGTH = 600;

// For an unknown browser, bowser returns a piece of the user agent, which must not be stored, so only these names are
// kept. Its BROWSER_MAP lacks three browsers that it does detect.
const BROWSERS = new Set([...Object.values(Bowser.BROWSER_MAP), 'Miui', 'Opera Touch', 'PlayStation 4']);

const known = new LRUCache<string, Agent>({ max: 20_000 });

/** @param logged The user agent as the log has it, percent-encoded. */
export function parseUserAgent(logged: string): Agent {
  const key = logged.slice(0, MAX_LENGTH);
  let agent = known.get(key);
  if (!agent) {
    agent = classify(unescape(key));
    // The key is copied because V8's substring would keep the whole stream record in memory.
    known.set(structuredClone(key), agent);
  }
  return agent;
}

/** The libraries look for their words anywhere, and an Android model can be called HiPad, Focus or Discovery. */
const removeModel = (userAgent: string): string =>
  userAgent.replace(/^(Mozilla\/5\.0 \(Linux;[^()]*?Android[^;()]*);.*?\)(?= AppleWebKit)/, '$1)');

function classify(userAgent: string): Agent {
  const isApp = isAppBrowser(userAgent);
  const plain = namesCrawler(userAgent) ? userAgent : removeModel(userAgent);
  if (userAgent === '' || (!isApp && isbot(plain))) return BOT;
  // bowser takes anything that names Yahoo for its crawler.
  const { browser, os, platform } = Bowser.parse(isApp ? plain.replace(/yahoo/gi, '') : plain);
  if (platform.type === 'bot') return BOT;
  // Apps repeat the model in places of their own, so Android is read as rules read it. HarmonyOS names Android too.
  const isAndroid = findSystem(userAgent) === 'android' && os.name !== 'HarmonyOS';
  return {
    browser: browser.name && BROWSERS.has(browser.name) ? browser.name : UNKNOWN,
    system: isAndroid ? 'Android' : (os.name ?? UNKNOWN),
    device: isAndroid ? findDevice(userAgent, 'android') || 'tv' : (platform.type ?? UNKNOWN),
    isBot: false,
  };
}
