import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { Background } from '../../../lib/local/background.js';
import { systemClock } from '../../../lib/local/clock.js';
import { eventually } from '../../support/client.js';

const HOUR_MS = 3_600_000;

/** A loop whose steps each go on until the test calls their entry of `steps`, and then ask for an hour's pause. */
function startLoop() {
  const background = new Background(() => undefined, systemClock);
  const steps = [];
  const loop = background.repeat('test', () => new Promise((resolve) => steps.push(() => resolve(HOUR_MS))));
  const reachStep = (count) => eventually(() => expect(steps).toHaveLength(count), { interval: 1 });
  return { background, steps, loop, reachStep };
}

test('a loop that is woken steps again, whether it was pausing or in a step', async () => {
  const { background, steps, loop, reachStep } = startLoop();
  await reachStep(1);
  steps[0]();
  await nextTurn();
  loop.wake();
  await reachStep(2);
  loop.wake();
  steps[1]();
  await reachStep(3);
  steps[2]();
  await background.stop();
});

test('a stop waits for the step that is under way, and starts no other', async () => {
  const { background, steps, reachStep } = startLoop();
  await reachStep(1);
  const stopping = background.stop();
  expect(await Promise.race([stopping, nextTurn('waiting')])).toBe('waiting');
  steps[0]();
  await stopping;
  expect(steps).toHaveLength(1);
});
