import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Blueprint, DistributionPlan } from '../blueprint.js';
import type { Distribution } from './distribution.js';

type Plans = Pick<Blueprint, 'distribution' | 'furtherDistributions'>;

export const listDistributionIds = ({ distribution, furtherDistributions = {} }: Plans): string[] =>
  [distribution, ...Object.values(furtherDistributions)].map(({ id }) => id);

/** All distributions behind one port. The `Host` header does what DNS does in AWS. */
export class Distributions {
  private readonly fallback: Distribution;
  private readonly byHost = new Map<string, Distribution>();
  private readonly byId = new Map<string, Distribution>();

  constructor({ distribution, furtherDistributions = {} }: Plans, create: (plan: DistributionPlan) => Distribution) {
    const add = (plan: DistributionPlan) => {
      const created = create(plan);
      this.byId.set(plan.id, created);
      return created;
    };
    this.fallback = add(distribution);
    for (const [host, plan] of Object.entries(furtherDistributions)) this.byHost.set(host, add(plan));
  }

  handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const host = (request.headers.host ?? '').toLowerCase().replace(/\.?(:\d*)?$/, '');
    return (this.byHost.get(host) ?? this.fallback).handle(request, response);
  }

  invalidate(item: string, distributionId: string): void {
    this.byId.get(distributionId)?.cache.invalidate(item);
  }
}
