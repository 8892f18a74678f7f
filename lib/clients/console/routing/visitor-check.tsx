import { useId } from 'preact/hooks';
import { devices, systems } from '../../../../lambdas/contract/rules.js';
import { useFields } from '../controls/bind-field.js';
import { Select, TextField } from '../controls/fields.js';
import { LongText } from '../controls/long-text.js';
import { TimeField } from '../controls/time-field.js';
import { formatList } from '../format.js';
import { deviceLabels, systemLabels } from './labels.js';
import { findOutcome, type CheckedLink, type Outcome } from './outcome.js';
import { describeSplit, RouteList } from './route-list.js';
import { blankVisitor, readVisitor, usualDevices, type TypedVisitor } from './typed-visitor.js';
import { countries, languages } from '../../../../lambdas/contract/vocabulary.js';

const OTHER = ['', 'Other'] as const;
const systemOptions = [OTHER, ...systems.map((system) => [system, systemLabels[system]] as const)];
const deviceOptions = [OTHER, ...devices.map((device) => [device, deviceLabels[device]] as const)];

/** @param fault Why `link` cannot be checked yet. */
export function VisitorCheck({ link, fault }: { link: CheckedLink; fault?: string }) {
  const id = useId();
  const [typed, bindTyped, change] = useFields(blankVisitor);
  // No form has this id. In the editor's own form, Enter would save the link, and half a time would prevent that.
  const bind: typeof bindTyped = (name) => ({ ...bindTyped(name), form: `${id}-none` });
  const [countryNames, languageNames] = [countries.suggestNames(typed.country), languages.suggestNames(typed.language)];
  const chooseSystem = (system: TypedVisitor['system']) => change({ system, device: usualDevices[system] });
  const visitor = fault ? { fault } : readVisitor(typed);

  return (
    <section class="stack gap-l visitor-check" aria-labelledby={id}>
      <h3 id={id}>Where would this visitor go?</h3>
      <div class="fields">
        <TextField label="Country" placeholder="Unknown" suggestions={countryNames} {...bind('country')} />
        <TextField label="Language" placeholder="Unknown" suggestions={languageNames} {...bind('language')} />
        <Select label="System" options={systemOptions} {...bind('system')} onValue={chooseSystem} />
        <Select label="Device" options={deviceOptions} {...bind('device')} />
      </div>
      <div class="fields">
        <TextField label="Query" placeholder="from=poster" verbatim {...bind('query')} />
        <TimeField label="Time" empty="now" {...bind('time')} />
      </div>
      <div class={'fault' in visitor ? 'notice flagged' : 'notice stack gap-s outcome'} role="status">
        {'fault' in visitor ? visitor.fault : <OutcomeView {...findOutcome(link, visitor)} />}
      </div>
    </section>
  );
}

function OutcomeView({ steps, verdict, url, split }: Outcome) {
  return (
    <>
      {steps.length > 0 && <p>First the visitor {formatList(steps)}.</p>}
      <p>{verdict}</p>
      {url && (
        <p>
          <LongText class="strong" text={url} />
        </p>
      )}
      {split && <RouteList routes={describeSplit(split)} />}
    </>
  );
}
