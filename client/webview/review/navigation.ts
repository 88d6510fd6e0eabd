/** The toolbar's buttons take the focus before they step, so it cannot say where we were. */
let lastStop: HTMLElement | undefined;

/** Moves the focus to the next or previous change, around the ends. */
export function stepToChange(step: 1 | -1): void {
  const stops = Array.from(document.querySelectorAll<HTMLElement>('.stop'));
  const inOrder = step > 0 ? stops : stops.toReversed();
  const from = document.querySelector('.report:focus, .report :focus') ?? lastStop;
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isAhead = (stop: Element) => from?.isConnected && from.compareDocumentPosition(stop) & side;
  lastStop = inOrder.find(isAhead) ?? inOrder[0];
  goTo(lastStop, 1 / 3);
}

export function goToPart(id: string): void {
  goTo(document.getElementById(id), 0);
}

/** `depth` is how far down the screen it ends up. `scrollIntoView` would also shift the frame. */
function goTo(element: HTMLElement | null | undefined, depth: number): void {
  const body = element?.closest('.body');
  if (element && body) {
    const { top, height } = body.getBoundingClientRect();
    element.focus({ preventScroll: true });
    body.scrollBy(0, element.getBoundingClientRect().top - top - height * depth);
  }
}
