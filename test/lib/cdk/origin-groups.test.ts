import { expect, test } from '@jest/globals';
import { knownRegions, planOriginGroups } from '../../../lib/cdk/settings/regions.js';

const groups = planOriginGroups('us-east-1', ['eu-west-1', 'ap-southeast-2', 'us-west-2']);

test.each([
  ['us-east-2', ['us-east-1', 'us-west-2']],
  ['us-west-1', ['us-west-2', 'us-east-1']],
  ['sa-east-1', ['us-east-1', 'eu-west-1']],
  ['eu-central-1', ['eu-west-1', 'us-east-1']],
  ['ap-south-1', ['eu-west-1', 'us-east-1']],
  ['ap-southeast-1', ['ap-southeast-2', 'us-east-1']],
])('from %s, the regions are %j', (edge, group) => expect(groups.byEdgeRegion[edge]).toEqual(group));

test.each(knownRegions)(
  'with home in %s, every group has home and a replica, and each region is its own nearest',
  (home) => {
    const replicas = knownRegions.filter((region) => region !== home);
    const { byEdgeRegion, otherwise } = planOriginGroups(home, replicas);
    expect(otherwise[0]).toBe(home);
    for (const [edge, group] of Object.entries(byEdgeRegion)) {
      expect([group[0], group.filter((region) => region === home)]).toEqual([edge, [home]]);
    }
  },
);
