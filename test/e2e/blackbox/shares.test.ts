import { expect, test } from '@jest/globals';
import { ShortlinkClient } from '../../../lib/clients/sdk/public/index.js';
import { useService } from '../../support/service.js';
import { useWebhooks } from '../../support/webhooks.js';

const service = useService({ manualClock: true });
const { subscribe, settle } = useWebhooks(service);
const connect = ({ key }) => new ShortlinkClient({ url: service.url, key });

test('a shared report is read through the edge, which keeps no copy once it has ended', async () => {
  const ann = await service.issueKey({ owner: 'ann' });
  const link = await service.create({ tags: ['spring'] }, ann);
  await service.visit(`/${link.code}`);
  await settle(5);
  for (const subject of [{ link: link.id }, { tag: 'spring' }]) {
    const share = await connect(ann).createShare(subject);
    expect(await connect(share).getSharedReport()).toMatchObject({ total_clicks: 1 });
    await expect(connect(share).getLink(link.id)).rejects.toThrow('the key of a shared report');
    expect(await connect(ann).listShares()).toMatchObject([{ id: share.id, ...subject }]);
    await connect(ann).endShare(share.id);
    await expect(connect(share).getSharedReport()).rejects.toThrow('no longer shared');
  }
});

test('a webhook gets its clicks again, signed and the same as the first time', async () => {
  const { as, receiver, webhook, verified } = await subscribe(['link.clicked']);
  const link = await service.create({ tags: ['spring'], external_id: 'crm-1' }, as);
  const from = new Date(service.clock.now()).toISOString();
  for (const referer of ['https://a.example/', 'https://b.example/']) {
    await service.visit(`/${link.code}`, { headers: { referer } });
    await settle(5);
  }
  const first = receiver.clicks();
  expect(first).toHaveLength(2);

  const to = new Date(service.clock.now()).toISOString();
  expect(await connect(as).replayClicks(webhook.id, { from, to })).toEqual({ clicks: 2, complete_from: null });
  await settle();
  expect(verified(receiver.requests.at(-1)).data.clicks).toEqual(first);
  expect(receiver.clicks()).toHaveLength(4);
});
