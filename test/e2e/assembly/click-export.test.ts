import path from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { queryExport } from '../../support/duckdb.js';
import { useService } from '../../support/service.js';

const service = useService({ env: { SHORTLINK_CLICK_EXPORT: '1' } });

test("the aggregator writes where the Glue table looks, with the table's columns and types", async () => {
  const { code } = await service.create({ tags: ['a'], external_id: 'r-1' });
  await service.visit(`/${code}`);
  const folder = path.join(service.data, service.deployment.output('ClickBucket'));
  const [{ day, ...row }] = await eventually(() => queryExport(folder, 'FROM shortlink.clicks'));

  const { Parameters, StorageDescriptor } = service.deployment.all('Glue::Table')[0].properties.TableInput;
  const toType = (value) => (Array.isArray(value) ? `array<${typeof value[0]}>` : typeof value);
  expect(Object.entries(row).map(([Name, value]) => ({ Name, Type: toType(value) }))).toEqual(
    StorageDescriptor.Columns,
  );
  const { Bucket, Key } = service.calls.find(({ action }) => action === 'PutObject').input;
  expect(`s3://${Bucket}/${path.dirname(Key)}/`).toBe(Parameters['storage.location.template'].replace('${day}', day));
  expect(service.deployment.output('AthenaTable')).toBe('shortlink.clicks');
});
