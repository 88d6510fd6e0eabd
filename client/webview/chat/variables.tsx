import { useLayoutEffect, useState } from 'preact/hooks';
import type { StageId } from '../../../core/model/agent';
import type { CallView, VariableRow } from '../../../core/chat/protocol';
import { IconButton } from '../shared/icon';
import { post } from './host';
import { useNames } from './names';

interface VariablesProps {
  readonly call: CallView;
  readonly states: readonly StageId[];
  readonly isBusy: boolean;
}

/** The state and the variables of the call, to read and to change. */
export function Variables({ call, states, isBusy }: VariablesProps) {
  const { noun, distinctTitle } = useNames();
  return (
    <section id="variables" class="variables" aria-label="Variables">
      {states.length > 0 && (
        <label class="variable">
          <span class="muted">Current {noun}</span>
          <select
            class="input"
            value={call.state}
            disabled={isBusy}
            onChange={(event) =>
              post({ type: 'move-to', state: event.currentTarget.value as StageId })
            }
          >
            {states.map((id) => (
              <option key={id} value={id}>
                {distinctTitle(id)}
              </option>
            ))}
          </select>
        </label>
      )}
      {call.variables.map((row) => (
        <Variable key={row.name} {...row} />
      ))}
      <NewVariable onAdd={setVariable} />
    </section>
  );
}

export function NewVariable({ onAdd }: { readonly onAdd: (name: string, value: string) => void }) {
  const [typedName, setName] = useState('');
  const [value, setValue] = useState('');
  const name = typedName.replace(/[{}]/g, '').trim();
  const add = (): void => {
    onAdd(name, value);
    setName('');
    setValue('');
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.isComposing && name !== '') {
      event.preventDefault();
      add();
    }
  };
  return (
    <div class="variable" onKeyDown={onKeyDown}>
      <input
        class="input"
        aria-label="Name of a new variable"
        placeholder="Name"
        value={typedName}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <input
        class="input"
        aria-label="Value of the new variable"
        placeholder="Value"
        value={value}
        onInput={(event) => setValue(event.currentTarget.value)}
        onBlur={() => name !== '' && value !== '' && add()}
      />
      <IconButton icon="add" label="Add Variable" disabled={name === ''} onClick={add} />
    </div>
  );
}

function Variable({ name, value, isDefault }: VariableRow) {
  // Without a copy of its own, the field would be reset by each piece of a streaming reply.
  const [typed, setTyped] = useState(value);
  useLayoutEffect(() => setTyped(value), [value]);
  return (
    <div class="variable">
      <code class="clipped" title={name}>
        {name}
      </code>
      <input
        class="input"
        aria-label={name}
        title={isDefault ? "The file's default" : undefined}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => setVariable(name, event.currentTarget.value)}
      />
      {!isDefault && (
        <IconButton icon="close" label={`Unset ${name}`} onClick={() => setVariable(name, null)} />
      )}
    </div>
  );
}

function setVariable(name: string, value: string | null): void {
  post({ type: 'set-variable', name, value });
}
