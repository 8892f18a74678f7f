import { expect } from '@jest/globals';
import pMap from 'p-map';
import { BROWSER } from '../support/client.js';

/** The clicks by people that each link gets. `busy` has more visitors than are counted exactly. */
export const CLICKS = { poster: 12, busy: 210 };

/** Clicks by the numbered visitors from `first` to `last`, each with its own user agent. */
export const click = (service, code, first, last) =>
  pMap(
    Array.from({ length: last - first + 1 }, (_, index) => first + index),
    async (visitor) => {
      const headers = {
        'user-agent': BROWSER.replace('151.0.0.0', `151.0.${visitor}.0`),
        referer: `https://news-${visitor % 3}.example/page`,
        'cloudfront-viewer-country': ['DE', 'JP'][visitor % 2],
      };
      expect((await service.visit(`/${code}`, { headers })).headers.location).toBeDefined();
    },
    { concurrency: 10 },
  );
