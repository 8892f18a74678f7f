import { limits } from '../../../../lambdas/contract/limits.js';
import { bindRow, type Bound } from '../controls/bind-field.js';
import { Button } from '../controls/button.js';
import { TextField } from '../controls/fields.js';
import { UrlField } from '../controls/url-field.js';
import { useRefocus } from '../controls/use-refocus.js';
import type { Draft } from '../links/edit/draft.js';
import { ConditionsEditor } from './conditions-editor.js';

export function RulesEditor({ value, onValue }: Bound<Draft['rules']>) {
  const [root, refocus] = useRefocus<HTMLDivElement>();
  const rules = value.map((rule, index) => ({ key: index, ...rule }));

  function add() {
    const key = Math.max(-1, ...rules.map((rule) => rule.key)) + 1;
    onValue([...rules, { key, name: '', url: '', if: {} }]);
    refocus('.rule:last-of-type input');
  }

  function renderRule(rule: (typeof rules)[number], index: number) {
    const subject = `rule ${index + 1}`;
    const others = rules.toSpliced(index, 1);
    const bind = bindRow({ value: rules, onValue }, index, 'rules');
    const renderMove = (way: 'up' | 'down', position: number) => {
      const move = () => {
        onValue(others.toSpliced(position, 0, rule));
        refocus(document.activeElement);
      };
      return (
        <Button icon={way} label={`Move ${way}`} subject={subject} unavailable={!rules[position]} onClick={move} />
      );
    };
    const remove = () => {
      onValue(others);
      refocus(':scope > button');
    };
    return (
      <div class="rule stack" role="group" aria-label={`Rule ${index + 1}`} key={rule.key}>
        <header class="strip">
          <h4>Rule {index + 1}</h4>
          {renderMove('up', index - 1)}
          {renderMove('down', index + 1)}
          <Button icon="trash" label="Remove" subject={subject} onClick={remove} />
        </header>
        <div class="name-and-url">
          <TextField label="Name" required {...bind('name')} />
          <UrlField label="URL" required {...bind('url')} />
        </div>
        <ConditionsEditor {...bind('if')} />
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
