import { expect, test } from '@jest/globals';
import { describeVisitor } from '../../../lambdas/contract/visitor.js';
import { AGENTS, MISLEADING_AGENTS } from '../../support/agents.js';

const CHROME = 'AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0';

test.each([
  ...Object.values(AGENTS),
  ...MISLEADING_AGENTS,
  ['Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0', 'android', 'mobile'],
  ['Mozilla/5.0 (Android 15; Tablet; rv:140.0) Gecko/140.0 Firefox/140.0', 'android', 'tablet'],
  ['Opera/9.80 (Android 9; Linux; Opera Mobi/ADR-1) Presto/2.11 Version/12.10', 'android', 'mobile'],
  [`Mozilla/5.0 (Linux; Android 9; AFTMM) ${CHROME} Mobile Safari/537.36`, 'android', ''],
  [`Mozilla/5.0 (Linux; Android 11; Smart TV) ${CHROME} Mobile Safari/537.36`, 'android', ''],
  [`Mozilla/5.0 (Linux; Android 11; MiTV-A1) ${CHROME} Mobile Safari/537.36`, 'android', ''],
  [`Mozilla/5.0 (Linux; Android 11; Acme 4K TV) ${CHROME} Safari/537.36`, 'android', ''],
  [`${AGENTS.mac[0]} [FBAN/FBIOS;FBDV/iPad13,1]`, 'ios', 'tablet'],
  ['Shop_iPhone/4.2 CFNetwork/1490', 'ios', 'mobile'],
])('%s is the system "%s" on the device "%s"', (agent, system, device) => {
  const header = (name) => (name === 'user-agent' ? agent : '');
  expect(describeVisitor({ header, address: '192.0.2.1' })).toMatchObject({ system, device });
});
