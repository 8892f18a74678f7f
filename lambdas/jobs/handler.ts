import middy from '@middy/core';
import type { SQSEvent } from 'aws-lambda';
import type { JobMessage } from '../contract/messages.js';
import { readEditingDependencies } from '../core/composition/editing-environment.js';
import { createEditing } from '../core/composition/editing.js';
import { runJobTurn } from '../core/jobs/worker.js';
import { withLogContext } from '../core/platform/telemetry.js';
import { withDeadline } from '../core/platform/timeout.js';

const dependencies = createEditing(readEditingDependencies());

const work = middy(async ({ Records }: SQSEvent): Promise<void> => {
  for (const { body } of Records) await runJobTurn(dependencies, JSON.parse(body) as JobMessage);
});

export const handler = withLogContext(() => 'jobs', withDeadline(work));
