// The function that chooses regions, as the template has it, in njs.
import { expect, test } from '@jest/globals';
import { only, REPLICAS, useStacks } from '../../../lib/cdk/templates.js';
import { runInNjs } from '../../../support/njs.js';

const stacks = useStacks(REPLICAS);

const CHOOSE_FOR_EACH = `
  input.map(function (region) {
    var made;
    cf.edgeLocation = region === null ? undefined : { region: region };
    cf.createRequestOriginGroup = function (group) { made = group; };
    var headers = handler({ request: { headers: {} } }).headers;
    return made ? [headers['x-first-region'].value, made.originIds, made.failoverCriteria.statusCodes.includes(404)] : 'none';
  })`;

test("the nearest region is first, only a replica's 404 fails over, and nothing is thrown", async () => {
  const text = only(stacks.Service, 'CloudFront::Function', 'Failover').Properties.FunctionCode;
  const group = (...regions) => regions.map((originId) => ({ originId }));
  expect(await runInNjs(CHOOSE_FOR_EACH, ['eu-west-2', 'ap-northeast-1', 'us-east-2', 'xx-new-1', null], text)).toEqual(
    [
      ['eu-west-1', group('eu-west-1', 'us-east-1'), true],
      ['ap-southeast-2', group('ap-southeast-2', 'us-east-1'), true],
      ['us-east-1', group('us-east-1', 'eu-west-1'), false],
      ['us-east-1', group('us-east-1', 'eu-west-1'), false],
      'none',
    ],
  );
});
