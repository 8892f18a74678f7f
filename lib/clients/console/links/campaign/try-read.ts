/** For a preview: undefined while the form is not complete. Submitting it says what is wrong. */
export function tryRead<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
