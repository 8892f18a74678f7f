import { limits } from '../../../../lambdas/contract/limits.js';
import { bindField } from '../controls/bind-field.js';
import { Button } from '../controls/button.js';
import { TextField } from '../controls/fields.js';
import { UrlField } from '../controls/url-field.js';
import { useRefocus } from '../controls/use-refocus.js';
import { ConditionsEditor } from './conditions-editor.js';
import type { RuleDraft } from './rule-draft.js';

export function RulesEditor({ value: rules, onValue }: { value: RuleDraft[]; onValue: (rules: RuleDraft[]) => void }) {
  const [root, refocus] = useRefocus<HTMLDivElement>();

  function add() {
    const key = Math.max(-1, ...rules.map((rule) => rule.key)) + 1;
    onValue([...rules, { key, name: '', url: '', conditions: {} }]);
    refocus('.rule:last-of-type input');
  }

  function renderRule(rule: RuleDraft, index: number) {
    const subject = `rule ${index + 1}`;
    const others = rules.toSpliced(index, 1);
    const change = (changes: Partial<RuleDraft>) => onValue(rules.with(index, { ...rule, ...changes }));
    const path = `rules.${index}`;
    const moveTo = (position: number) => {
      onValue(others.toSpliced(position, 0, rule));
      refocus(document.activeElement);
    };
    const remove = () => {
      onValue(others);
      refocus(':scope > button');
    };
    return (
      <div class="rule stack" role="group" aria-label={`Rule ${index + 1}`} key={rule.key}>
        <header>
          <h4>Rule {index + 1}</h4>
          <Button
            icon="up"
            label="Move up"
            subject={subject}
            unavailable={index === 0}
            onClick={() => moveTo(index - 1)}
          />
          <Button
            icon="down"
            label="Move down"
            subject={subject}
            unavailable={index === others.length}
            onClick={() => moveTo(index + 1)}
          />
          <Button icon="trash" label="Remove" subject={subject} onClick={remove} />
        </header>
        <div class="name-and-url">
          <TextField label="Name" required {...bindField(rule, change, 'name', path)} />
          <UrlField label="URL" required {...bindField(rule, change, 'url', path)} />
        </div>
        <ConditionsEditor
          path={`${path}.if`}
          value={rule.conditions}
          onValue={(conditions) => change({ conditions })}
        />
      </div>
    );
  }

  return (
    <div class="stack editor" ref={root}>
      <header>
        <h3>Rules</h3>
        <p class="hint">A visitor goes to the URL of the first rule whose conditions all hold.</p>
      </header>
      {rules.map(renderRule)}
      <Button icon="plus" label="Add a rule" unavailable={rules.length >= limits.rules} onClick={add} />
    </div>
  );
}
