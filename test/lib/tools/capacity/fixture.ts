import { readFileSync } from 'node:fs';
import { estimateBill, sum } from '../../../../lib/tools/capacity/bill.js';
import { readDeployment } from '../../../../lib/tools/capacity/deployment.js';
import { estimateLoad } from '../../../../lib/tools/capacity/load.js';
import { synthesise } from '../../cdk/app.js';

export const TRAFFIC = { peak: 2, activeDays: 30, edges: 100, owners: 100, webhooks: 0 };

export const readPage = (name) => readFileSync(new URL(`../../../../${name}`, import.meta.url), 'utf8');

/** The first block of settings under a page's heading. */
export const readSettingsBlock = (page, heading = '') =>
  JSON.parse(`{${/```json\n([^`]*)```/.exec(page.slice(page.indexOf(heading)))[1].replace(/,\s*$/, '')}}`);

export const deploy = (settings) => readDeployment(Object.values(synthesise(settings)).map(({ template }) => template));

export const getBill = (scenario) => estimateBill(scenario, estimateLoad(scenario, 1));

export const addUp = (bill) => sum(Object.values(bill));
