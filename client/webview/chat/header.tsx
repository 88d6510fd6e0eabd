import type { StageId } from '../../../core/model/agent';
import type { CallView } from '../../../core/chat/protocol';
import { Icon, IconButton } from '../shared/icon';
import { post } from './host';
import { useNames } from './names';

interface HeaderProps {
  readonly call: CallView;
  readonly hasEarlier: boolean;
  readonly showsVariables: boolean;
  readonly onToggleVariables: () => void;
}

const MOST_STATES_SHOWN = 4;

export function Header({ call, hasEarlier, showsVariables, onToggleVariables }: HeaderProps) {
  return (
    <div class="header">
      {call.state === undefined ? (
        <span class="route muted">Single prompt</span>
      ) : (
        <Route route={call.route} />
      )}
      <div class="header-actions">
        <button
          type="button"
          class="quiet-button"
          title="Variables"
          aria-expanded={showsVariables}
          onClick={onToggleVariables}
        >
          <Icon name="json" />
          <span class="when-wide">Variables </span>
          <span class="badge">{call.variables.length}</span>
        </button>
        <button
          type="button"
          class="quiet-button"
          title="Save as Test"
          onClick={() => post({ type: 'save-as-test' })}
        >
          <Icon name="beaker" />
          <span class="when-wide">Save as Test</span>
        </button>
        <IconButton icon="export" label="Export…" onClick={() => post({ type: 'export' })} />
        {hasEarlier && (
          <IconButton
            icon="history"
            label="Earlier Conversations…"
            onClick={() => post({ type: 'pick-earlier' })}
          />
        )}
        <IconButton
          icon="debug-restart"
          label="Restart"
          onClick={() => post({ type: 'restart' })}
        />
        <IconButton icon="add" label="New Chat…" onClick={() => post({ type: 'show-setup' })} />
      </div>
    </div>
  );
}

function Route({ route }: { readonly route: readonly StageId[] }) {
  const { title } = useNames();
  const shown = route.slice(-MOST_STATES_SHOWN);
  return (
    <ol class="route" aria-label="Route" title={route.map(title).join(' → ')}>
      {shown.length < route.length && <li class="earlier">…</li>}
      {shown.map((state, index) => {
        const isCurrent = index === shown.length - 1;
        return (
          <li key={index} class={isCurrent ? 'current' : 'earlier'}>
            <Icon name={isCurrent ? 'debug-stackframe' : 'chevron-right'} />
            <button
              type="button"
              aria-current={isCurrent ? 'step' : undefined}
              onClick={() => post({ type: 'reveal-state', state })}
            >
              {title(state)}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
