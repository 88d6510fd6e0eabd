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
