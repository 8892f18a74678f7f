import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packageRoot } from '../../artifacts.js';
import { UnpricedError } from './prices.js';

interface Metric {
  readonly Namespace?: string;
  readonly MetricName?: string;
}

/** Those that the model reads, of all resource types. */
export interface Properties extends Metric {
  readonly Metrics?: readonly { readonly MetricStat?: { readonly Metric: Metric } }[];
  readonly NodeType?: string;
  readonly ReplicationFactor?: number;
  readonly ShardCount?: number;
  readonly RetentionPeriodHours?: number;
  readonly StartingPosition?: string;
  readonly Rules?: readonly unknown[];
  readonly ReplicaRegions?: readonly unknown[];
  readonly VpcEndpointType?: string;
  readonly Environment?: { readonly Variables: Readonly<Record<string, unknown>> };
  readonly DistributionConfig?: {
    readonly DefaultCacheBehavior: { readonly FunctionAssociations?: readonly unknown[] };
  };
}

export interface Template {
  readonly Resources: Readonly<Record<string, { readonly Type: string; readonly Properties?: Properties }>>;
}

/** With each type written without `AWS::`. */
export const listResources = (templates: readonly Template[]): { type: string; properties: Properties }[] =>
  templates
    .flatMap(({ Resources }) => Object.values(Resources))
    .map(({ Type, Properties = {} }) => ({ type: Type.replace(/^AWS::/, ''), properties: Properties }));

export const listAlarmMetrics = (alarm: Properties): Metric[] =>
  alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? [alarm];

const readJson = (...parts: string[]): unknown => JSON.parse(readFileSync(path.join(...parts), 'utf8'));

/** Runs the built CDK app with the settings in cdk.json, and `settings` over them. It needs no AWS account. */
export function synthesiseTemplates(settings: Readonly<Record<string, unknown>>): Template[] {
  const { context } = readJson(packageRoot, 'cdk.json') as { context: object };
  const folder = mkdtempSync(path.join(tmpdir(), 'shortlink-capacity-'));
  try {
    const env = {
      ...process.env,
      CDK_VALIDATION: 'false',
      CDK_OUTDIR: folder,
      CDK_CONTEXT_JSON: JSON.stringify({ ...context, ...settings }),
    };
    const app = path.join(packageRoot, 'dist', 'bin', 'app.js');
    const { status, stderr } = spawnSync(process.execPath, [app], { env, encoding: 'utf8' });
    if (status !== 0) throw new UnpricedError(stderr.trim());
    const files = readdirSync(folder).filter((name) => name.endsWith('.template.json'));
    return files.map((name) => readJson(folder, name) as Template);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
