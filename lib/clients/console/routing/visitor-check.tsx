import { useId, useState } from 'preact/hooks';
import { devices, systems } from '../../../../lambdas/contract/rules.js';
import { Select, TextField } from '../controls/fields.js';
import { TimeField } from '../controls/time-field.js';
import { deviceLabels, systemLabels } from './labels.js';
import { OutcomeView } from './outcome-view.js';
import { findOutcome, type CheckedLink } from './outcome.js';
import { blankVisitor, readVisitor, type TypedVisitor } from './typed-visitor.js';
import { countries, languages } from './vocabulary.js';

const OTHER = ['', 'Other'] as const;
const systemOptions = [OTHER, ...systems.map((system) => [system, systemLabels[system]] as const)];
const deviceOptions = [OTHER, ...devices.map((device) => [device, deviceLabels[device]] as const)];

/** @param fault Why `link` cannot be checked yet. */
export function VisitorCheck({ link, fault }: { link: CheckedLink; fault?: string }) {
  const id = useId();
  const [typed, setTyped] = useState(blankVisitor);
  const bind = <Name extends keyof TypedVisitor>(name: Name) => ({
    // No form has this id. In the editor's own form, Enter would save the link, and half a time would prevent that.
    form: `${id}-none`,
    value: typed[name],
    onValue: (value: TypedVisitor[Name]) => setTyped((now) => ({ ...now, [name]: value })),
  });
  const visitor = fault ? { fault } : readVisitor(typed);

  return (
    <section class="stack visitor-check" aria-labelledby={id}>
      <h3 id={id}>Where would this visitor go?</h3>
      <div class="fields">
        <TextField
          label="Country"
          placeholder="Unknown"
          suggestions={countries.suggestNames(typed.country)}
          {...bind('country')}
        />
        <TextField
          label="Language"
          placeholder="Unknown"
          suggestions={languages.suggestNames(typed.language)}
          {...bind('language')}
        />
        <Select label="System" options={systemOptions} {...bind('system')} />
        <Select label="Device" options={deviceOptions} {...bind('device')} />
      </div>
      <div class="fields">
        <TextField label="Query" placeholder="from=poster" verbatim {...bind('query')} />
        <TimeField label="Time" empty="now" {...bind('time')} />
      </div>
      <div class={'fault' in visitor ? 'notice flagged' : 'notice outcome'} role="status">
        {'fault' in visitor ? visitor.fault : <OutcomeView outcome={findOutcome(link, visitor)} link={link} />}
      </div>
    </section>
  );
}
