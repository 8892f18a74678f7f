// Links with what the release d798b07 added: rules, protection, further domains and handovers that are dated.
import { click, CLICKS } from './clicks.js';

export const BRAND = 'brand.localhost';
export const PASSWORD = 'open sesame';
export const PROTECTED = { url: 'https://example.com/protected', password: PASSWORD };

export const unlock = ({ api }, link, password) => api('POST', '/v1/unlock', { key: null, body: { link, password } });

export async function fillRouting(service, send, { ann }) {
  const create = (fields, options) => service.create(fields, { ...ann, ...options });
  const to = (name) => `https://example.com/${name}`;
  await create({
    alias: 'ruled',
    rules: [
      { name: 'Campaign', if: { query: { from: 'mail' }, until: '2931-01-01' }, url: to('mail') },
      { name: 'iPhone', if: { systems: ['ios'], devices: ['mobile'] }, url: to('ios') },
      { name: 'Japan', if: { countries: ['JP'] }, url: to('jp') },
      { name: 'German', if: { languages: ['de', 'zh-HK'] }, url: to('de') },
    ],
    split: ['a', 'b'].map((name, index) => ({ name, url: to(name), weight: index + 1 })),
  });
  await create({ alias: 'scheduled', starts_at: '2930-01-01', before_url: to('soon') });
  const ended = { alias: 'ended', url: to('over'), expires_at: '2021-01-01', expired_url: to('after') };
  await send('POST', '/v1/links/batch', { links: [ended, { alias: 'locked', url: to('x'), has_password: true }] }, ann);
  await create({ alias: 'docs/café', external_id: 'order-1' });
  await create({ alias: 'poster', domain: BRAND, url: to('brand') });
  await create({ domain: BRAND, code_style: 'spoken' });

  for (const [alias, max_clicks] of Object.entries({ twice: 2, 'used-up': 1 })) {
    await create({ alias, max_clicks });
    await unlock(service, alias);
  }
  await create({ alias: 'passed-on' });
  await click(service, 'ruled', 1, 6);
  await click(service, 'passed-on', 1, 3);
  await send('PATCH', '/v1/links/passed-on', { owner: 'bob' });
  await click(service, 'passed-on', 4, 5);
  return { protected: (await create(PROTECTED, { headers: { 'idempotency-key': 'protected' } })).code };
}

/** Its last clicks are still in the stream when it changes hands again. Returns the clicks that each rollup must get. */
export async function handOverUncounted(service, send) {
  await click(service, 'passed-on', 6, 9);
  await send('PATCH', '/v1/links/passed-on', { owner: 'cy' });
  const [ann, bob] = [CLICKS.poster + CLICKS.busy + 6 + 3, 2 + 4];
  return { ann, bob, '*': ann + bob };
}
