import { useLayoutEffect, useRef, type Inputs } from 'preact/hooks';

/** A ref for the outcome of an action, which is scrolled into view when it appears and when `inputs` change. */
export function useReveal<Shown extends HTMLElement>(inputs: Inputs) {
  const element = useRef<Shown>(null);
  useLayoutEffect(() => element.current?.scrollIntoView({ block: 'nearest' }), inputs);
  return element;
}
