/** Gives a function that runs work which shares a name in the order of the calls, and any other work at once. */
export function createSequencer(): <Result>(names: readonly string[], work: () => Promise<Result>) => Promise<Result> {
  const last = new Map<string, Promise<unknown>>();
  return (names, work) => {
    const earlier = names.flatMap((name) => last.get(name) ?? []);
    const result = Promise.allSettled(earlier).then(work);
    for (const name of names) last.set(name, result);
    return result;
  };
}
