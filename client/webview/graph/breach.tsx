import { useState } from 'preact/hooks';
import type { DrawnBreach } from '../../../core/features/graph/breaches';
import { Icon, IconButton } from '../shared/icon';

/** Which of the broken guarantees the page tells of. */
export interface BreachChoice {
  readonly breach: DrawnBreach | undefined;
  readonly index: number;
  readonly count: number;
  readonly isDrawn: boolean;
  readonly showNext: () => void;
  readonly toggle: () => void;
}

export function useBreach(breaches: readonly DrawnBreach[]): BreachChoice {
  const [steps, setSteps] = useState(0);
  const [isDrawn, setIsDrawn] = useState(true);
  const index = steps % Math.max(1, breaches.length);
  return {
    breach: breaches[index],
    index,
    count: breaches.length,
    isDrawn,
    showNext: () => setSteps(index + 1),
    toggle: () => setIsDrawn(!isDrawn),
  };
}

export function BreachNotice({ breach, index, count, isDrawn, showNext, toggle }: BreachChoice) {
  if (!breach) {
    return null;
  }
  return (
    <p class="notice is-breach">
      <Icon name="error" />
      <span class="text">{breach.message}</span>
      {count > 1 && (
        <>
          <span class="muted">
            {index + 1}&nbsp;of&nbsp;{count}
          </span>
          <IconButton icon="arrow-down" label="Next Broken Guarantee" onClick={showNext} />
        </>
      )}
      <IconButton icon="eye" label="Draw the Route" pressed={isDrawn} onClick={toggle} />
    </p>
  );
}
