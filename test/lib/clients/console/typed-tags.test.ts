import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatTags, readTags } from '../../../../lib/clients/console/controls/typed-tags.js';

test.each([
  [' print,, web，春、', ['print', 'web', '春']],
  ['a, "b, c" , d', ['a', 'b, c', 'd']],
  ['“b, c”, „d, e“', ['b, c', 'd, e']],
  ['"quoted", 5" disk', ['"quoted"', '5" disk']],
  ['"never, closed', ['"never', 'closed']],
])('%j is read as %j', (typed, tags) => expect(readTags(typed)).toEqual(tags));

test('tags are read back as they are shown', () => {
  const tag = fc.stringMatching(/^[a ",、“”]{1,6}$/).filter((text) => text === text.trim());
  fc.assert(
    fc.property(fc.array(tag), (tags) => void expect(readTags(formatTags(tags))).toEqual(tags)),
    { seed: 1, numRuns: 500 },
  );
});
