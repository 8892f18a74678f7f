import { useEffect, useState } from 'preact/hooks';
import { can } from '../../../../lambdas/contract/permissions.js';
import { Checkbox, Select, TextField } from '../controls/fields.js';
import { OwnerField } from '../controls/owner-field.js';
import { Section } from '../controls/section.js';
import { useSession } from '../session/session.js';
import { ColumnFields, type OptionProps } from './column-fields.js';

type Choices = readonly (readonly [value: string, text: string])[];
type TextOption = 'uniqueBy' | 'domain' | 'encoding' | 'dateOrder' | 'tz' | 'decimalMark';

const asChoices = (values: readonly string[]): Choices => values.map((value) => [value, value]);

const ENCODINGS: Choices = [
  ['windows-1252', 'Western European (Windows-1252)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['utf-16le', 'UTF-16'],
  ['utf-16be', 'UTF-16, big-endian'],
  ['macintosh', 'Mac Roman'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gb18030', 'Simplified Chinese (GB 18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['euc-kr', 'Korean (EUC-KR)'],
];
const DATE_ORDERS: Choices = [
  ['dmy', 'Day, month, year'],
  ['mdy', 'Month, day, year'],
  ['ymd', 'Year, month, day'],
];
const DECIMAL_MARKS: Choices = [
  ['.', 'Point: 1,000.5'],
  [',', 'Comma: 1.000,5'],
];
const ZONES = asChoices(Intl.supportedValuesOf('timeZone').filter((zone) => zone !== 'UTC'));

export function OptionFields(props: OptionProps) {
  const { options, columns, onChange } = props;
  const { me, domains } = useSession();
  const [base, setBase] = useState(options.base);
  useEffect(() => setBase(options.base), [options.base]);

  // An option that is not chosen is left out, so that the importer's default holds.
  function set(name: TextOption | 'owner' | 'base', value: string) {
    const others = Object.entries(options).filter(([key]) => key !== name);
    onChange(Object.fromEntries(value ? [...others, [name, value]] : others));
  }
  const select = (name: TextOption, label: string, empty: string, choices: Choices, hint?: string) => (
    <Select
      label={label}
      hint={hint}
      value={options[name] ?? ''}
      options={[['', empty], ...choices]}
      onValue={(value) => set(name, value)}
    />
  );

  return (
    <div>
      <Section title="Options" used={false}>
        <div class="fields">
          {select(
            'uniqueBy',
            'One link for each',
            'URL or code',
            asChoices(columns.filter(Boolean)),
            'For a mail or SMS merge, choose the column that tells recipients apart.',
          )}
          {select('domain', 'Domain', 'As in the file, or the default', asChoices(domains.map(({ name }) => name)))}
          {can(me, 'assign') && (
            <OwnerField
              empty="As in the file, or you"
              listedOnly
              value={options.owner ?? ''}
              onValue={(owner) => set('owner', owner)}
            />
          )}
          {/* Each change reads the file again, so it waits until the address has been typed. */}
          <div onChange={(event) => set('base', (event.target as HTMLInputElement).value.trim())}>
            <TextField
              label="Site of relative destinations"
              hint="Where a destination such as /shop is."
              placeholder="https://www.example.com"
              verbatim
              inputMode="url"
              value={base}
              onValue={setBase}
            />
          </div>
          {select('encoding', 'Encoding', 'UTF-8', ENCODINGS)}
          {select('dateOrder', 'Order of dates', 'The one that fits them all', DATE_ORDERS)}
          {select('tz', 'Time zone', 'UTC', ZONES, 'For times that name none.')}
          {select('decimalMark', 'Decimal mark', 'Not given', DECIMAL_MARKS)}
          <Checkbox
            label="Change existing links to match their rows"
            checked={options.update ?? false}
            onValue={(update) => onChange({ ...options, update })}
          />
          {options.update && (
            <Checkbox
              label="Let rows without a version reopen disabled or expired links"
              checked={options.reopen ?? false}
              onValue={(reopen) => onChange({ ...options, reopen })}
            />
          )}
        </div>
      </Section>
      {columns.length > 0 && (
        <Section title="Columns" used={false}>
          <ColumnFields {...props} />
        </Section>
      )}
    </div>
  );
}
