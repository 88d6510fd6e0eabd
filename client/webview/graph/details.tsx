import type { Size } from '../../../core/features/graph/cards';
import type { Description } from '../../../core/features/graph/descriptions';
import type { Box } from '../../../core/features/graph/layout';
import { shorten } from '../../../core/syntax/wording';
import { Icon } from '../shared/icon';

interface DetailsProps {
  readonly description: Description;
  readonly standing: readonly string[];
  /** Where the figure is on screen. */
  readonly beside: Box;
  readonly screen: Size;
}

const WIDTH = 320;
const GAP = 8;
const MAX_LINE_LENGTH = 600;
const MAX_FINDINGS = 4;

/** A hover with all that a figure had to cut short. Screen readers get it from the figure. */
export function Details({ description, standing, beside, screen }: DetailsProps) {
  const { title, lines, findings } = description;
  const left = Math.max(GAP, Math.min(beside.x, screen.width - WIDTH - GAP));
  const below = beside.y + beside.height;
  const place =
    screen.height - below > Math.min(beside.y, 220)
      ? { top: below + GAP }
      : { bottom: screen.height - beside.y + GAP };
  return (
    <div class="details" aria-hidden="true" style={{ left, maxWidth: WIDTH, ...place }}>
      <strong>{shorten(title, MAX_LINE_LENGTH)}</strong>
      {[...lines, ...standing].map((line) => (
        <p>{shorten(line, MAX_LINE_LENGTH)}</p>
      ))}
      {findings.slice(0, MAX_FINDINGS).map(({ severity, message }) => (
        <p class="finding">
          <Icon name={severity} />
          <span>{message}</span>
        </p>
      ))}
      {findings.length > MAX_FINDINGS && (
        <p class="finding muted">{findings.length - MAX_FINDINGS} more in the Problems view</p>
      )}
    </div>
  );
}
