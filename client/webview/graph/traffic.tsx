import { ROW_COLOURS } from '../../../core/features/graph/draw-card';
import { icon } from '../../../core/features/graph/shapes';
import { counted } from '../../../core/syntax/wording';
import { Icon, IconButton } from '../shared/icon';
import { elementsOf } from './layers';
import type { PageProps } from './props';
import { paint } from './scene';

/** The legend of the map of real calls, and its switch. */
export function TrafficNotice({ marks: { traffic }, preferences, prefer, post }: PageProps) {
  if (!traffic) {
    return null;
  }
  const isDrawn = !preferences.hidesTraffic;
  return (
    <p class="notice">
      <Icon name="call-incoming" />
      <span class="text legend">
        <strong>{counted(traffic.calls, 'call')}</strong>
        {isDrawn && (
          <>
            <span>
              <svg aria-hidden="true" viewBox="0 0 10 10">
                <path d="M0 4.5L10 1V9L0 5.5Z" fill={paint('traffic')} />
              </svg>
              Wider: more calls
            </span>
            <span>
              <Sign name="dropped" />
              Cut short
            </span>
            <span>
              <Sign name="ending" />
              Ended by design
            </span>
            <span>Faded: no calls</span>
          </>
        )}
        {traffic.strayCalls > 0 && (
          <span>
            <Sign name="stray" />
            {counted(traffic.strayCalls, 'call')} made a move that the file lacks
          </span>
        )}
      </span>
      <IconButton
        icon="list-tree"
        label="Show Calls"
        onClick={() => post({ type: 'show-calls' })}
      />
      <IconButton
        icon="eye"
        label="Draw the Calls"
        pressed={isDrawn}
        onClick={() => prefer({ hidesTraffic: isDrawn })}
      />
    </p>
  );
}

function Sign({ name }: { name: 'dropped' | 'ending' | 'stray' }) {
  return (
    <svg aria-hidden="true" viewBox="0 0 10 10">
      {elementsOf([icon(name, { x: 0, y: 5 }, paint(ROW_COLOURS[name].icon))])}
    </svg>
  );
}
