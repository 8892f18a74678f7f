import { useState } from 'preact/hooks';
import type { ImportOptions, Question } from '../../import/index.js';
import { Button } from '../controls/button.js';
import { Select } from '../controls/fields.js';

/** More choices than this go in a list. */
const MAX_BUTTONS = 4;

interface Props {
  readonly question: Question;
  readonly onAnswer: (answer: ImportOptions, text: string) => void;
}

export function QuestionField({ question: { text, choices }, onAnswer }: Props) {
  const [chosen, setChosen] = useState(0);
  function answer(index: number) {
    const choice = choices[index];
    if (choice) onAnswer(choice.answer, `${text} ${choice.label}`);
  }
  return (
    <fieldset class="question">
      <legend>{text}</legend>
      {choices.length > MAX_BUTTONS ? (
        <div class="wrap gap-l inline-form">
          <Select
            label="Answer"
            bare
            value={chosen}
            options={choices.map(({ label }, index) => [index, label] as const)}
            onValue={setChosen}
          />
          <Button label="Use this" onClick={() => answer(chosen)} />
        </div>
      ) : (
        <div class="actions">
          {choices.map(({ label }, index) => (
            <Button label={label} onClick={() => answer(index)} />
          ))}
        </div>
      )}
    </fieldset>
  );
}

export function Answers({ answers, onReset }: { answers: readonly string[]; onReset: () => void }) {
  if (answers.length === 0) return null;
  return (
    <div class="notice">
      <ul aria-label="Your answers">
        {answers.map((text) => (
          <li>{text}</li>
        ))}
      </ul>
      <Button label="Clear answers and options" class="inline" onClick={onReset} />
    </div>
  );
}
