import { DuckDBInstance } from '@duckdb/node-api';

/** The rows of `sql`, with the export in `folder` as `shortlink.clicks`. DuckDB may download no extension. */
export async function queryExport(folder, sql) {
  const options = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false', threads: '1' };
  const instance = await DuckDBInstance.create(':memory:', options);
  const connection = await instance.connect();
  try {
    await connection.run(`CREATE SCHEMA shortlink; CREATE VIEW shortlink.clicks AS FROM read_json(
      '${folder}/*/*.jsonl.gz', hive_types = {day: VARCHAR}, timestampformat = 'none', union_by_name = true)`);
    return (await connection.runAndReadAll(sql)).getRowObjectsJson();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
