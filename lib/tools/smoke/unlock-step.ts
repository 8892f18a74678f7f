import { randomUUID } from 'node:crypto';
import { BROWSER, describeAnswer, type TestLink } from './test-link.js';
import type { Run } from './run.js';

async function expectForm(link: TestLink, when: string): Promise<void> {
  const answer = await link.click();
  if (answer.status !== 200) throw new Error(`${when}, ${link.name} got ${describeAnswer(answer)}, and not its form.`);
  if (new TextDecoder().decode(answer.bytes).includes(link.url)) {
    throw new Error(`${when}, the form of ${link.name} shows the destination.`);
  }
}

/** The token must get past the edge's cache to the redirect function, and its redirect must stay out of that cache. */
export async function checkUnlock(link: TestLink, run: Run): Promise<string> {
  const password = randomUUID();
  await link.create({ password });
  await expectForm(link, 'Before the unlock');
  const answer = await run.client.unlock(link.id, password, BROWSER);
  const next = answer.status === 303 ? URL.parse(answer.headers.location ?? '') : null;
  if (!next) throw new Error(`The right password got ${describeAnswer(answer)}.`);
  await link.expectRedirect(link.url, next.pathname.slice(1) + next.search);
  await expectForm(link, 'After the unlock');
  link.mustBeCounted = true;
  return 'the password leads to the destination, and the next visit gets the form again';
}
