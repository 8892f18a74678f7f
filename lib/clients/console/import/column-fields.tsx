import { fields, type ImportOptions } from '../../import/index.js';
import { Select } from '../controls/fields.js';

export interface OptionProps {
  readonly options: ImportOptions;
  readonly columns: readonly string[];
  readonly onChange: (options: ImportOptions) => void;
}

const IGNORE = 'ignore';
/** A file with more is not a table of links, and each column is a list of thirty choices. */
const MAX_COLUMNS = 100;

const USES = [
  ['', 'Go by its name'],
  [IGNORE, 'Ignore it'],
  ...fields.map((field) => [field, `Read as ${field}`] as const),
] as const;

/** Lets the viewer say what each column holds. */
export function ColumnFields({ options, columns, onChange }: OptionProps) {
  const { column = [], ignore = [] } = options;
  const getUse = (name: string) => (ignore.includes(name) ? IGNORE : column.find(([, one]) => one === name)?.[0]);

  function setUse(name: string, use: (typeof USES)[number][0]) {
    const others = column.filter(([field, one]) => one !== name && field !== use);
    onChange({
      ...options,
      column: use && use !== IGNORE ? [...others, [use, name]] : others,
      ignore: [...ignore.filter((one) => one !== name), ...(use === IGNORE ? [name] : [])],
    });
  }

  return (
    <div class="fields">
      {[...new Set(columns.filter(Boolean))].slice(0, MAX_COLUMNS).map((name) => (
        <Select
          key={name}
          label={name}
          value={getUse(name) ?? ''}
          options={USES}
          onValue={(use) => setUse(name, use)}
        />
      ))}
    </div>
  );
}
