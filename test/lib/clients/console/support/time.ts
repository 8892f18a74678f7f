/** Gives the pages a clock that starts at `time`, and has them count their open requests for `passTime`. */
export async function installClock(context, time) {
  await context.clock.install({ time: new Date(time) });
  await context.addInitScript(() => {
    const send = globalThis.fetch;
    globalThis.openRequests = new Set();
    globalThis.fetch = (...request) => {
      // An answer such as a 204 has no body, and a Response with that status refuses even an empty one.
      const answer = send(...request).then(async (response) => {
        const body = await response.blob();
        return new Response(body.size > 0 ? body : null, response);
      });
      const done = answer.catch(() => undefined).then(() => globalThis.openRequests.delete(done));
      globalThis.openRequests.add(done);
      return answer;
    };
  });
}

/** Moves a page's clock in steps. Requests are answered between the steps, and so do not time out. */
export async function passTime(page, seconds, step = 5) {
  for (let passed = 0; passed < seconds; passed += step) {
    await page.clock.runFor(step * 1000);
    await page.evaluate(() => Promise.all(globalThis.openRequests));
  }
}

/** For a service with a manual clock. */
export const advanceTo = (service, time) => service.advance((Date.parse(time) - service.clock.now()) / 1000);

/** Clicks on a link of a service with a manual clock, and has the clicks counted. */
export async function click(service, path, count = 1, headers = {}) {
  for (let made = 0; made < count; made++) await service.visit(path, { headers });
  await service.advance(5);
}
