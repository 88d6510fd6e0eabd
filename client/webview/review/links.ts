import type { Intent } from '../../compare/protocol';

/** Handlers for all that has a `data-link`. As in the graph, Enter or a double click moves the focus. */
export function linkHandlers(post: (intent: Intent) => void) {
  const reveal = ({ target }: Event, takesFocus: boolean): boolean => {
    const link = target instanceof Element && target.closest('[data-link]');
    const id = link ? link.getAttribute('data-link') : null;
    if (id !== null) {
      post({ type: 'reveal', id, takesFocus });
    }
    return id !== null;
  };
  return {
    onClick(event: MouseEvent): void {
      // A drag that selects text also ends in a click.
      const isDrag = event.detail === 1 && getSelection()?.isCollapsed === false;
      if (!isDrag) {
        reveal(event, event.detail > 1);
      }
    },
    onKeyDown(event: KeyboardEvent): void {
      if (['Enter', ' '].includes(event.key) && reveal(event, event.key === 'Enter')) {
        event.preventDefault();
      }
    },
  };
}

/** Moves the focus to the next or previous change, around the ends. */
export function stepToChange(step: 1 | -1): void {
  const stops = Array.from(document.querySelectorAll<HTMLElement>('.stop'));
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const from = document.querySelector('.report :focus') ?? lastStop;
  const inOrder = step > 0 ? stops : stops.toReversed();
  const next = inOrder.find(
    (stop) => from?.isConnected && from.compareDocumentPosition(stop) & side,
  );
  lastStop = next ?? inOrder[0];
  lastStop?.focus({ preventScroll: true });
  lastStop?.scrollIntoView({ block: 'center' });
}

/** The toolbar's buttons take the focus before they step. */
let lastStop: HTMLElement | undefined;
