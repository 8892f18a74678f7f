import escapeHtml from 'escape-html';

/** Markup that is safe to send. Only `html` makes it. */
class Markup {
  constructor(readonly text: string) {}
}

export type { Markup };

/** A template tag that escapes its values, unless they are markup themselves. */
export function html(parts: TemplateStringsArray, ...values: readonly (string | number | Markup)[]): Markup {
  const escaped = values.map((value) => (value instanceof Markup ? value.text : escapeHtml(String(value))));
  return new Markup(String.raw({ raw: parts }, ...escaped));
}
