/**
 * The props that tie a field to one member of a form's values.
 *
 * @param parent The path of the values in the API's request, such as `rules.0`, unless they are the request itself.
 */
export const bindField = <Values, Name extends keyof Values & string>(
  values: Values,
  onChange: (changes: Partial<Values>) => void,
  name: Name,
  parent?: string,
) => ({
  path: parent ? `${parent}.${name}` : name,
  value: values[name],
  onValue: (value: Values[Name]) => onChange({ [name]: value } as Record<string, unknown> as Partial<Values>),
});
