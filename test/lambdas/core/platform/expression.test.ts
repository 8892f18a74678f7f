import { expect, test } from '@jest/globals';
import { attribute, compile, expr, joinWithCommas } from '../../../../lambdas/core/platform/expression.js';

test('values stay out of the text, also in nested expressions and when they look like one', () => {
  const parts = [expr`#url = ${'#x REMOVE :v0'}`, expr`${attribute('07c')} = ${{ texts: ['a'], values: [] }}`];
  const request = compile({
    UpdateExpression: expr`SET ${joinWithCommas(parts)}`,
    ConditionExpression: expr`#url <> ${null}`,
  });
  expect(request).toStrictEqual({
    UpdateExpression: 'SET #url = :v0, #07c = :v1',
    ConditionExpression: '#url <> :v2',
    ExpressionAttributeNames: { '#url': 'url', '#07c': '07c' },
    ExpressionAttributeValues: { ':v0': '#x REMOVE :v0', ':v1': { texts: ['a'], values: [] }, ':v2': null },
  });
});

test('a request gets no empty map, which DynamoDB would refuse', () => {
  const request = compile({ UpdateExpression: expr`REMOVE holder`, ConditionExpression: undefined });
  expect(request).toStrictEqual({ UpdateExpression: 'REMOVE holder' });
});
