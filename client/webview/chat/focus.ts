import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * Focuses an element when it appears, and whenever the focus has nowhere else to be, as after a
 * pressed button goes away. It never takes the focus from the editor or from a field.
 */
export function useFocusOnArrival<Target extends HTMLElement>(): RefObject<Target> {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const focus = (): void => {
      if (document.hasFocus() && !document.activeElement?.matches('input, select, textarea')) {
        ref.current?.focus({ preventScroll: true });
      }
    };
    const catchLostFocus = (): void => {
      if (document.activeElement === document.body) {
        focus();
      }
    };
    const removals = new MutationObserver(catchLostFocus);
    removals.observe(document.body, { childList: true, subtree: true });
    window.addEventListener('focus', catchLostFocus);
    focus();
    return () => {
      removals.disconnect();
      window.removeEventListener('focus', catchLostFocus);
    };
  }, []);
  return ref;
}
