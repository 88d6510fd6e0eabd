import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Focuses an element when it appears, but never takes the focus from the editor or a text field. */
export function useFocusOnArrival<Target extends HTMLElement>(): RefObject<Target> {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const focus = (): void => {
      if (document.hasFocus() && !document.activeElement?.matches('input, select, textarea')) {
        ref.current?.focus({ preventScroll: true });
      }
    };
    const focusIfNothingIs = (): void => {
      if (document.activeElement === document.body) {
        focus();
      }
    };
    focus();
    window.addEventListener('focus', focusIfNothingIs);
    return () => window.removeEventListener('focus', focusIfNothingIs);
  }, []);
  return ref;
}
