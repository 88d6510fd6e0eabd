import { useState } from 'preact/hooks';
import { brokenJsonIn } from '../../../core/runtime/tools/json-text';
import { repeatWarning } from '../../../core/runtime/tools/tool-port';
import type { ToolQuestion, TypedResult } from '../../../core/chat/protocol';
import { Form, Note, Pairs, SecondaryButton, TextBox } from './controls';
import { useFocusOnArrival } from './focus';
import { post } from './host';

/** Asks for the result of a custom tool that has no mock. */
export function ResultForm({ question }: { readonly question: ToolQuestion }) {
  const { name, args, isRepeat, responseVariables, mockFileName, live } = question;
  const [text, setText] = useState('');
  const [remember, setRemember] = useState<TypedResult['remember']>('no');
  const isBlank = text.trim() === '';
  const give = (): void => {
    if (!isBlank) {
      post({ type: 'give-result', text, remember });
    }
  };
  const shownArguments = Object.entries(args);
  return (
    <Form class="card stack" label={`Result of ${name}`} onSubmit={give}>
      <h2>What does {name} return?</h2>
      {isRepeat && <Note level="warning">{repeatWarning(name)}</Note>}
      <Pairs pairs={shownArguments} />
      <TextBox label="Result" placeholder="JSON or text" value={text} onInput={setText} isCode />
      <p class="hint">{hintFor(text, responseVariables)}</p>
      {mockFileName && (
        <div>
          <Checkbox
            label={`Remember in ${mockFileName}`}
            isChecked={remember !== 'no'}
            onChange={(isChecked) => setRemember(isChecked ? 'any-arguments' : 'no')}
          />
          {remember !== 'no' && shownArguments.length > 0 && (
            <Checkbox
              label="Only for these arguments"
              isChecked={remember === 'these-arguments'}
              onChange={(isChecked) => setRemember(isChecked ? 'these-arguments' : 'any-arguments')}
            />
          )}
        </div>
      )}
      <div class="actions">
        <button class="button" disabled={isBlank}>
          Use This Result
        </button>
        <SecondaryButton onClick={() => post({ type: 'skip-tool' })}>Skip</SecondaryButton>
        {'host' in live && (
          <SecondaryButton icon="globe" onClick={() => post({ type: 'call-live' })}>
            {isRepeat ? `Send Again to ${live.host}` : `Call ${live.host}…`}
          </SecondaryButton>
        )}
      </div>
      {'reason' in live && <p class="hint">It cannot be called for real. {live.reason}</p>}
    </Form>
  );
}

/** Asks whether a flow's transfer, swap or SMS goes through. */
export function VerdictForm({ question }: { readonly question: ToolQuestion }) {
  const { name, mockFileName } = question;
  const [isKept, setIsKept] = useState(false);
  const give = (fails: boolean): void =>
    post({ type: 'give-result', text: '', fails, remember: isKept ? 'any-arguments' : 'no' });
  return (
    <Form class="card stack" label={`Result of ${name}`} onSubmit={() => give(false)}>
      <h2>Does {name} go through?</h2>
      {mockFileName && (
        <Checkbox label={`Remember in ${mockFileName}`} isChecked={isKept} onChange={setIsKept} />
      )}
      <div class="actions">
        <button ref={useFocusOnArrival<HTMLButtonElement>()} class="button">
          It Goes Through
        </button>
        <SecondaryButton onClick={() => give(true)}>It Fails</SecondaryButton>
      </div>
      <p class="hint">Nothing is sent, and nobody is called.</p>
    </Form>
  );
}

/** There is always one, so that the buttons stay put while the person types. */
function hintFor(text: string, variables: ToolQuestion['responseVariables']): string {
  const problem = brokenJsonIn(text);
  if (problem !== undefined) {
    return `Not valid JSON yet. ${problem}`;
  }
  const effects = variables.map(({ path, name }) => `${path} sets ${name}`);
  return effects.length > 0 ? `From JSON, ${effects.join('; ')}.` : 'The model gets this text.';
}

interface CheckboxProps {
  readonly label: string;
  readonly isChecked: boolean;
  readonly onChange: (isChecked: boolean) => void;
}

function Checkbox({ label, isChecked, onChange }: CheckboxProps) {
  return (
    <label class="inline-field">
      <input
        type="checkbox"
        checked={isChecked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
