/** A list of names with their values. One without a value is left out. */
export function Terms({ class: kind, terms }: { class: string; terms: Record<string, string | false | null> }) {
  const given = Object.entries(terms).filter(([, value]) => value);
  return (
    <dl class={kind}>
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
