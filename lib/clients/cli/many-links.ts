import type { Link } from '../../../lambdas/api/types.js';
import type { LinkFilter } from '../sdk/api-client.js';
import type { Run } from '../sdk/campaign/run-each.js';
import { listAllLinks } from '../sdk/campaign/selection.js';
import { describeLinkId } from '../sdk/link-id.js';
import { describeError, exitCodes } from './terminal/errors.js';
import { quote } from './terminal/text.js';
import type { LinkArgument } from './link-argument.js';
import type { Session } from './session.js';

/** The links that match, or else those that are named, all of which must exist. */
export async function loadLinks(
  session: Session,
  named: readonly LinkArgument[],
  filter: LinkFilter | undefined,
): Promise<Link[]> {
  if (filter) return listAllLinks(session.connect(), filter);
  const found = new Map<string, Link>();
  for (const argument of named) {
    const { client, id } = await session.resolve(argument);
    const link = await client.findLink(id);
    if (!link) throw new Error(`There is no link ${quote(argument.text)}, or it is another owner's. Nothing was done.`);
    found.set(link.id, link);
  }
  return [...found.values()];
}

interface Report<Item> {
  readonly json: object;
  readonly lines: readonly string[];
  /** What a failure is listed by, in JSON and for people. */
  readonly identify: (item: Item) => [json: object, name: string];
  /** What a failure's line starts with. */
  readonly failure?: string;
  readonly isPreview?: boolean;
  /** How many items were not reached, where the run does not list them. */
  readonly left?: number;
  /** What to do after a failure, where running the command again is not the answer. */
  readonly retry?: string;
}

export const identifyLink = ({ id }: { id: string }): [object, string] => [{ id }, describeLinkId(id)];

/** Prints a run's report with what failed, and sets the exit code. */
export async function showRun<Item>(
  session: Session,
  run: Partial<Run<Item, unknown>> & Pick<Run<Item, unknown>, 'failed'>,
  {
    json,
    lines,
    identify,
    isPreview,
    left = run.left?.length,
    retry,
    failure = isPreview ? 'Would fail' : 'Failed',
  }: Report<Item>,
): Promise<void> {
  const cause = run.error && describeError(run.error, session.io);
  const failed = run.failed.map(({ item, error }) => ({
    ...identify(item)[0],
    ...describeError(error, session.io).json,
  }));
  await session.show({ ...json, failed, left, unfinished: cause?.message ?? null }, [
    ...lines,
    ...run.failed.map(({ item, error }) => `${failure}: ${identify(item)[1]}: ${error.message}`),
    ...(cause ? [`Not finished: ${cause.message}`] : []),
  ]);
  if (failed.length === 0 && !cause) return;
  if (!isPreview) session.advise(retry ?? 'Fix the cause and run the same command again. That is safe.');
  session.exitCode = exitCodes[cause?.kind ?? 'failed'];
}
