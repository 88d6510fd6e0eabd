import { useState } from 'preact/hooks';
import type { Block, CallView } from '../../../core/chat/protocol';
import { Icon } from '../shared/icon';
import { EntryRow } from './entry';
import { post } from './host';
import { Inspector } from './inspector';
import { TallyCard } from './tally';

interface ReplyProps {
  readonly block: Block;
  readonly call: CallView;
  readonly isLast: boolean;
  readonly isWalk: boolean;
}

/** One reply of the model: its words and calls, and the ways to find out why. */
export function Reply({ block, call, isLast, isWalk }: ReplyProps) {
  const { event, entries, reply } = block;
  const [wantsTally, setWantsTally] = useState(false);
  const columns = call.tallies.filter((column) => column.event === event);
  const showsTally = wantsTally || columns.length > 0;
  const inspection = call.inspection?.event === event ? call.inspection : undefined;
  const closeTally = (): void => {
    setWantsTally(false);
    post({ type: 'clear-tallies', event });
  };
  return (
    <div class="reply">
      <div class={isLast ? 'reply-body last' : 'reply-body'}>
        {entries.map((entry, index) => (
          <EntryRow key={index} entry={entry} />
        ))}
        <div class="reply-actions" aria-live="off">
          {reply?.canInspect && (
            <Action
              icon="inspect"
              label="Inspect"
              tooltip="See the exact request and the raw answer"
              onClick={() => post({ type: 'inspect', event: inspection ? undefined : event })}
            />
          )}
          <Action
            icon="graph"
            label="Ask Again"
            tooltip="Ask for this reply many times, and count what the model does"
            onClick={() => setWantsTally(true)}
          />
          <Action
            icon="debug-step-back"
            label="Redo"
            tooltip="Drop this reply and all after it, and reply anew"
            onClick={() => post({ type: 'rewind', event })}
          />
        </div>
      </div>
      {inspection && <Inspector inspection={inspection} />}
      {showsTally && (
        <TallyCard
          event={event}
          columns={columns}
          isWalk={isWalk}
          isAnyRunning={call.tallies.some((column) => column.isRunning)}
          onClose={closeTally}
        />
      )}
    </div>
  );
}

interface ActionProps {
  readonly icon: string;
  readonly label: string;
  readonly tooltip: string;
  readonly onClick: () => void;
}

function Action({ icon, label, tooltip, onClick }: ActionProps) {
  return (
    <button type="button" class="quiet-button" title={tooltip} onClick={onClick}>
      <Icon name={icon} />
      {label}
    </button>
  );
}
