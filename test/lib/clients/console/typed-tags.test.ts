import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readTags, spellTag } from '../../../../lib/clients/console/controls/typed-tags.js';

test.each([
  [' print,, web，春、', ['print', 'web', '春']],
  ['a, "b, c" , d', ['a', 'b, c', 'd']],
  ['“b, c”, „d, e“', ['b, c', 'd, e']],
  ['"quoted", 5" disk', ['"quoted"', '5" disk']],
  ['"never, closed', ['"never', 'closed']],
])('%j is read as %j', (typed, tags) => expect(readTags(typed)).toEqual(tags));

test('any tag is read back as it is offered', () => {
  const tag = fc.stringMatching(/^[a ",、“”]{1,6}$/).filter((text) => text === text.trim());
  fc.assert(
    fc.property(tag, (text) => void expect(readTags(`b, ${spellTag(text)}, c`)).toEqual(['b', text, 'c'])),
    { seed: 1, numRuns: 500 },
  );
});
