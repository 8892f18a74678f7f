import type { HttpResponse } from '../../clients/sdk/transport.js';
import { describeAnswer, isCacheHit, redirectsTo, type TestLink } from './test-link.js';
import type { StepContext } from './test-links.js';

/** The steps in one link's life. Each returns a line about what it saw, or throws. */
export class LinkSteps {
  private readonly link: TestLink;

  constructor(private readonly context: StepContext) {
    this.link = context.links.add();
  }

  async create(): Promise<string> {
    const { short_url } = await this.link.create();
    await this.link.expectRedirect();
    return `${short_url} redirects on its first click`;
  }

  async cache(): Promise<string> {
    await this.fillCache([this.link.path]);
    return 'the edge serves it from its cache';
  }

  async edit(): Promise<string> {
    const { id, path } = this.link;
    this.link.url += '?edited';
    await this.context.client.editLink(id, { url: this.link.url });
    await this.clickUntil([path], 'the new destination', this.context.limits.edit, (answer) => this.redirects(answer));
    return 'visitors get the new destination';
  }

  /** The edge may cache a percent-encoded spelling apart, where only a purge by cache tag finds it. */
  async takedown(): Promise<string> {
    const { id, path } = this.link;
    const encoded = `%${path.charCodeAt(0).toString(16)}${path.slice(1)}`;
    const cached = await this.fillCache([path, encoded]);
    const lifetime = Number(/s-maxage=(\d+)/.exec(cached?.headers['cache-control'] ?? '')?.[1] ?? 0);
    await this.context.client.moderateLink(id, { state: 'blocked', reason: 'Smoke test' });
    await this.clickUntil([path, encoded], '410', this.context.limits.takedown, (answer) => answer.status === 410);
    this.link.mustBeCounted = true;
    const blocked = `/${path} and /${encoded} get 410`;
    return lifetime > this.context.limits.takedown
      ? `the cached redirects are purged, and ${blocked}`
      : `${blocked}, as they would within ${lifetime} s even without a purge`;
  }

  /** Clicks each path twice in a round, since a copy may expire in the pause between two rounds. */
  private fillCache(paths: readonly string[]): Promise<HttpResponse | undefined> {
    const isHit = (answer: HttpResponse) => this.redirects(answer) && isCacheHit(answer);
    return this.clickUntil(paths, 'a cache hit', this.context.limits.cache, isHit, 2);
  }

  private redirects(answer: HttpResponse): boolean {
    return redirectsTo(this.link.url, answer);
  }

  /** Clicks until all of `paths` pass the `test` in one round, each on the last of its `clicks`. Returns the last answer. */
  private async clickUntil(
    paths: readonly string[],
    wanted: string,
    seconds: number,
    test: (answer: HttpResponse) => boolean,
    clicks = 1,
  ): Promise<HttpResponse | undefined> {
    let answer: HttpResponse | undefined;
    await this.context.poller.until(seconds, async () => {
      for (const path of paths) {
        for (let click = 1; click < clicks; click++) await this.link.click(path);
        answer = await this.link.click(path);
        if (!test(answer)) return `/${path} gets ${describeAnswer(answer)}, and not ${wanted}`;
      }
      return undefined;
    });
    return answer;
  }
}
