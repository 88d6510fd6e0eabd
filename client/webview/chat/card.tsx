import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../shared/icon';

interface CardProps {
  readonly title: string;
  /** Buttons that go before Close. */
  readonly tools?: ComponentChildren;
  readonly onClose: () => void;
  /** The card scrolls into view whenever this changes. */
  readonly revealKey?: unknown;
  readonly children: ComponentChildren;
}

/** A pane that opens under a reply. */
export function Card({ title, tools, onClose, revealKey, children }: CardProps) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ref.current?.scrollIntoView({ block: 'nearest' }), [revealKey]);
  return (
    <div ref={ref} class="card stack" role="group" aria-label={title} aria-live="off">
      <div class="card-title">
        <h2>{title}</h2>
        {tools}
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      {children}
    </div>
  );
}
