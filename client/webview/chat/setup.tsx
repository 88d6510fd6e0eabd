import { useState } from 'preact/hooks';
import type { CallInput } from '../../../core/runtime/variables/call-inputs';
import type { ChatView, SetupView } from '../../../core/chat/protocol';
import { Icon } from '../shared/icon';
import { Fold, Form, Link, Note, SecondaryButton } from './controls';
import { useFocusOnArrival } from './focus';
import { post } from './host';
import { ModelButton } from './model-button';
import { useNames } from './names';
import { NewVariable } from './variables';

/** The form that starts a call. */
export function Setup({ view, setup }: { readonly view: ChatView; readonly setup: SetupView }) {
  const { isWalk } = view.model;
  return (
    <main class="setup">
      <div class="welcome">
        <Icon name="comment-discussion" />
        <h1>Chat with {view.fileName}</h1>
        <p class="muted">
          {isWalk
            ? 'Walk through a call without a model: you see what the model would see, and pick each move. Or connect a model, and talk to the agent.'
            : 'You are the caller. The agent runs from the file as it is now, saved or not.'}
        </p>
      </div>
      <StartForm key={setup.choice.state} view={view} setup={setup} />
      <p class="setup-links">
        {view.call && (
          <Link onClick={() => post({ type: 'close-setup' })}>Back to the conversation</Link>
        )}
        <Link onClick={() => post({ type: 'open-call' })}>Open a real call…</Link>
      </p>
    </main>
  );
}

function StartForm({ view, setup }: { readonly view: ChatView; readonly setup: SetupView }) {
  const { noun, distinctTitle } = useNames();
  const [chosen, setChosen] = useState(setup.choice.state);
  const [values, setValues] = useState(new Map(Object.entries(setup.choice.inputs)));
  const startButton = useFocusOnArrival<HTMLButtonElement>();
  const setValue = (name: string, value: string) => setValues(new Map(values).set(name, value));

  const state = view.states.find((id) => id === chosen);
  const startsLater = state !== undefined && state !== setup.startingState;
  const asked = setup.inputs.filter(({ isCollected }) => !isCollected || startsLater);
  const known = new Set(setup.inputs.map(({ name }) => name));
  const others = [
    ...setup.inputs.filter(({ isCollected }) => isCollected && !startsLater),
    ...[...values.keys()].filter((name) => !known.has(name)).map((name) => ({ name })),
  ];
  const othersSet = others.filter(({ name }) => values.get(name)).length;

  const field = ({ name, defaultValue, preSessionTool }: Omit<CallInput, 'isCollected'>) => (
    <label key={name} class="field">
      <span>
        <code>{name}</code>
        {preSessionTool && (
          <span class="hint"> from {preSessionTool}, which a chat does not run</span>
        )}
      </span>
      <input
        class="input"
        value={values.get(name) ?? ''}
        placeholder={defaultValue ?? 'Not set'}
        onInput={(event) => setValue(name, event.currentTarget.value)}
      />
    </label>
  );
  const start = (): void => {
    const inputs = Object.fromEntries([...values].filter(([, value]) => value !== ''));
    post({ type: 'start', state: startsLater ? state : undefined, inputs });
  };
  const problem = view.problem ?? setup.refusal;

  return (
    <Form class="stack" label="Start a call" onSubmit={start}>
      {view.states.length > 0 && (
        <label class="field">
          <span>Start in</span>
          <select
            class="input"
            value={state ?? setup.startingState ?? ''}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            {view.states.map((id) => (
              <option key={id} value={id}>
                {distinctTitle(id)}
                {id === setup.startingState && ` (starting ${noun})`}
              </option>
            ))}
          </select>
        </label>
      )}
      {asked.map(field)}
      <Fold title={othersSet > 0 ? `Other variables (${othersSet} set)` : 'Other variables'}>
        <div class="stack">
          {others.map(field)}
          <NewVariable onAdd={setValue} />
        </div>
      </Fold>
      {problem && (
        <div role="alert">
          <Note level="error">{problem}</Note>
        </div>
      )}
      <div class="actions">
        <button ref={startButton} class="button" disabled={view.problem !== undefined}>
          <Icon name="play" />
          {view.model.isWalk ? 'Start Walk' : 'Start Chat'}
        </button>
        {view.model.isWalk ? (
          <SecondaryButton icon="plug" onClick={() => post({ type: 'pick-model' })}>
            Connect a Model…
          </SecondaryButton>
        ) : (
          <ModelButton model={view.model} />
        )}
      </div>
    </Form>
  );
}
