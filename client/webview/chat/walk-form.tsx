import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { WalkField, WalkOption, WalkStep } from '../../../core/chat/protocol';
import { Icon } from '../shared/icon';
import { Fold, Form, Note, TextBox, Verbatim } from './controls';
import { post } from './host';
import { argumentsFrom } from './walk-arguments';

const KINDS = {
  move: { icon: 'arrow-right', verb: 'Move to' },
  call: { icon: 'tools', verb: 'Call' },
  end: { icon: 'debug-disconnect', verb: 'Call' },
};

/** The person replies in the model's place, from what the model would see. */
export function WalkForm({ step }: { readonly step: WalkStep }) {
  const [text, setText] = useState('');
  const [picked, setPicked] = useState<string>();
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const [refusal, setRefusal] = useState<string>();
  const option = step.options.find(({ functionName }) => functionName === picked);
  const isEmpty = !option && text.trim() === '';

  const pick = (name: string | undefined): void => {
    setPicked(name);
    setValues(new Map());
    setRefusal(undefined);
  };
  const reply = (): void => {
    const args = argumentsFrom(option?.fields ?? [], values);
    if (typeof args !== 'string') {
      setRefusal(args.reason);
    } else if (!isEmpty) {
      const call = option && { name: option.functionName, arguments: args };
      post({ type: 'walk', step: step.id, text: text.trim(), call });
    }
  };

  return (
    <Form class="card stack walk" label="Reply as the agent" onSubmit={reply}>
      <h2>Reply as the agent{step.state !== undefined && ` in ${step.state}`}</h2>
      <Prompts step={step} />
      {step.options.length > 0 && (
        <div role="radiogroup" aria-label="What the agent does">
          <Choice icon="comment" isPicked={!option} onPick={() => pick(undefined)}>
            Only speak
          </Choice>
          {step.options.map((each) => (
            <Choice
              key={each.functionName}
              icon={KINDS[each.kind].icon}
              description={each.description}
              isPicked={each === option}
              onPick={() => pick(each.functionName)}
            >
              {actionOf(each)}
            </Choice>
          ))}
        </div>
      )}
      {option?.fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          value={values.get(field.name) ?? ''}
          onInput={(value) => setValues(new Map(values).set(field.name, value))}
        />
      ))}
      <TextBox
        label="The agent's words"
        placeholder={option ? "The agent's words, if any" : "The agent's words"}
        value={text}
        onInput={setText}
      />
      {refusal && (
        <div role="alert">
          <Note level="error">{refusal}</Note>
        </div>
      )}
      <Submit label={option ? actionOf(option) : 'Say It'} isDisabled={isEmpty} />
    </Form>
  );
}

function Prompts({ step: { generalPrompt, statePrompt } }: { readonly step: WalkStep }) {
  return (
    <div>
      {generalPrompt && (
        <Fold title="General prompt" isOpen={!statePrompt}>
          <Verbatim text={generalPrompt} isProse />
        </Fold>
      )}
      {statePrompt && (
        <Fold title="State prompt" isOpen>
          <Verbatim text={statePrompt} isProse />
        </Fold>
      )}
    </div>
  );
}

interface ChoiceProps {
  readonly icon: string;
  readonly description?: string;
  readonly isPicked: boolean;
  readonly onPick: () => void;
  readonly children: string;
}

function Choice({ icon, description, isPicked, onPick, children }: ChoiceProps) {
  return (
    <label class={isPicked ? 'choice picked' : 'choice'}>
      <input type="radio" name="choice" checked={isPicked} onChange={onPick} />
      <Icon name={icon} />
      <span>
        {children}
        {description && <span class="hint"> {description}</span>}
      </span>
    </label>
  );
}

interface FieldProps {
  readonly field: WalkField;
  readonly value: string;
  readonly onInput: (value: string) => void;
}

function Field({
  field: { name, description, isRequired, kind, choices },
  value,
  onInput,
}: FieldProps) {
  return (
    <label class="field">
      <span>
        <code>{name}</code>
        <span class="hint">
          {isRequired && ' (required)'} {description}
        </span>
      </span>
      {choices ? (
        <select
          class="input"
          value={value}
          onChange={(event) => onInput(event.currentTarget.value)}
        >
          <option value="">Not set</option>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice.startsWith('"') ? String(JSON.parse(choice)) : choice}
            </option>
          ))}
        </select>
      ) : (
        <input
          class="input"
          placeholder={{ text: undefined, number: 'A number', json: 'JSON' }[kind]}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </label>
  );
}

/** A pick can add fields, which would push the button out of view. */
function Submit({ label, isDisabled }: { readonly label: string; readonly isDisabled: boolean }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ref.current?.scrollIntoView({ block: 'nearest' }), [label]);
  return (
    <div ref={ref} class="actions">
      <button class="button" disabled={isDisabled}>
        {label}
      </button>
    </div>
  );
}

function actionOf({ kind, label }: WalkOption): string {
  return `${KINDS[kind].verb} ${label}`;
}
