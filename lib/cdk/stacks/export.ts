import { CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import { CfnWorkGroup } from 'aws-cdk-lib/aws-athena';
import { CfnDatabase, CfnTable } from 'aws-cdk-lib/aws-glue';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { Construct } from 'constructs';
import { EXPORT_PARTITION, exportColumns, toExportFolder } from '../../../lambdas/contract/click-export.js';
import { configDefaults } from '../../../lambdas/contract/config.js';
import { acknowledge } from '../constructs/acknowledge.js';
import { ExpiringBucket } from '../constructs/expiring-bucket.js';
import type { ShortlinkFunction } from '../constructs/shortlink-function.js';
import type { DataStackProps } from './data.js';

const TABLE = 'clicks';

/** A file's age counts from when it was written, which can be a week after its clicks. */
const LATE = Duration.days(8);

/**
 * The bucket of exported clicks, and what Athena needs to query it. It is a stack of its own because `cdk deploy`
 * never removes one: turning `clickExport` off and on again finds the same bucket.
 */
export class ExportStack extends Stack {
  readonly bucket: ExpiringBucket;

  constructor(scope: Construct, { settings, ...props }: DataStackProps, key?: IKey) {
    super(scope, 'Export', props);
    const { name, throwaway, retentionDays: days = configDefaults.retentionDays } = settings;
    this.bucket = new ExpiringBucket(this, 'Files', { days, throwaway, key });
    acknowledge(this.bucket, {
      S1: "The rows hold no visitor's address, and access logs would have a line for every file.",
    });

    const databaseName = name.toLowerCase().replaceAll('-', '_');
    const database = new CfnDatabase(this, 'Database', {
      catalogId: this.account,
      databaseInput: { name: databaseName },
    });
    const location = `s3://${this.bucket.bucketName}/`;
    const projection = `projection.${EXPORT_PARTITION}`;
    new CfnTable(this, 'Table', {
      catalogId: this.account,
      databaseName: database.ref,
      tableInput: {
        name: TABLE,
        description: 'A row for each click. A click can appear twice, so count distinct ids.',
        tableType: 'EXTERNAL_TABLE',
        partitionKeys: [{ name: EXPORT_PARTITION, type: 'string' }],
        // Athena computes the partitions from these, so nothing has to register each new day.
        parameters: {
          classification: 'json',
          'projection.enabled': 'true',
          [`${projection}.type`]: 'date',
          [`${projection}.format`]: 'yyyy-MM-dd',
          [`${projection}.range`]: `NOW-${days + LATE.toDays()}DAYS,NOW`,
          'storage.location.template': location + toExportFolder(`\${${EXPORT_PARTITION}}`),
        },
        storageDescriptor: {
          location,
          columns: Object.entries(exportColumns).map(([name, type]) => ({ name, type })),
          inputFormat: 'org.apache.hadoop.mapred.TextInputFormat',
          outputFormat: 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat',
          // Athena's guide warns that the other JSON reader, OpenX, may give too many rows or too few.
          serdeInfo: { serializationLibrary: 'org.apache.hive.hcatalog.data.JsonSerDe' },
        },
      },
    });

    // An account's first workgroup has no place for results, and runs no query until it is given one.
    const workGroup = new CfnWorkGroup(this, 'WorkGroup', {
      name,
      recursiveDeleteOption: true,
      workGroupConfiguration: { managedQueryResultsConfiguration: { enabled: true } },
    });

    new CfnOutput(this, 'ClickBucket', { value: this.bucket.bucketName });
    new CfnOutput(this, 'AthenaTable', { value: `${databaseName}.${TABLE}` });
    new CfnOutput(this, 'AthenaWorkGroup', { value: workGroup.ref });
  }

  acceptFrom(writer: ShortlinkFunction): void {
    writer.allow(['s3:PutObject'], [this.bucket.arnForObjects(`${toExportFolder('*')}*`)]);
    writer.useKey('s3', 'write');
    writer.setEnv('exportBucket', this.bucket.bucketName);
  }
}
