import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { WalkField, WalkOption, WalkStep } from '../../../core/chat/protocol';
import { isSpoken } from '../../../core/runtime/log/events';
import { Icon } from '../shared/icon';
import { Fold, Form, Note, TextBox, Verbatim } from './controls';
import { useFocusOnArrival } from './focus';
import { post } from './host';
import { useNames } from './names';
import { argumentsFrom } from './walk-arguments';

const KINDS = {
  move: { icon: 'arrow-right', verb: 'Move to' },
  jump: { icon: 'globe', verb: 'Jump to' },
  back: { icon: 'arrow-left', verb: 'Go back to' },
  call: { icon: 'tools', verb: 'Call' },
  end: { icon: 'debug-disconnect', verb: 'Call' },
};

const REPLY = { heading: 'Reply as the agent', plain: 'Only speak', submit: 'Say It' };

/** `plain` is the choice that calls nothing. */
const WORDING = {
  speak: REPLY,
  turn: REPLY,
  choose: { heading: 'Choose a condition', plain: 'None of these holds', submit: 'Choose None' },
  arguments: { heading: 'Write the arguments', plain: undefined, submit: 'Call' },
};

/** The person replies in the model's place, from what the model would see. */
export function WalkForm({ step }: { readonly step: WalkStep }) {
  const [text, setText] = useState('');
  const { task } = step;
  const { heading, plain, submit } = WORDING[task ?? 'speak'];
  const [picked, setPicked] = useState(plain ? undefined : step.options[0]?.functionName);
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const [refusal, setRefusal] = useState<string>();
  // Where there is no box for words, the first choice or field takes the focus.
  const first = useFocusOnArrival<HTMLInputElement & HTMLSelectElement>();
  const option = step.options.find(({ functionName }) => functionName === picked);
  // In a flow the node that a move leads to does the talking.
  const isMove = option && option.kind !== 'call' && option.kind !== 'end';
  const takesWords = isSpoken(task) && !(task && isMove);
  const isEmpty = takesWords && !option && text.trim() === '';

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
      post({ type: 'walk', step: step.id, text: takesWords ? text.trim() : '', call });
    }
  };

  return (
    <Form class="card stack walk" label={heading} onSubmit={reply}>
      <h2>
        {heading}
        {step.state !== undefined && ` in ${step.state}`}
      </h2>
      <Prompts step={step} />
      {plain && step.options.length > 0 && (
        <div role="radiogroup" aria-label="What the agent does">
          <Choice
            icon={task === 'choose' ? 'circle-slash' : 'comment'}
            isPicked={!option}
            inputRef={task === 'choose' ? first : undefined}
            onPick={() => pick(undefined)}
          >
            {plain}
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
      {option?.fields.map((field, index) => (
        <Field
          key={field.name}
          field={field}
          inputRef={task === 'arguments' && index === 0 ? first : undefined}
          value={values.get(field.name) ?? ''}
          onInput={(value) => setValues(new Map(values).set(field.name, value))}
        />
      ))}
      {takesWords && (
        <TextBox
          label="The agent's words"
          placeholder={option ? "The agent's words, if any" : "The agent's words"}
          value={text}
          onInput={setText}
        />
      )}
      {refusal && (
        <div role="alert">
          <Note level="error">{refusal}</Note>
        </div>
      )}
      <Submit label={option ? actionOf(option) : submit} isDisabled={isEmpty} />
    </Form>
  );
}

function Prompts({ step: { generalPrompt, statePrompt, task } }: { readonly step: WalkStep }) {
  const { nodes } = useNames();
  return (
    <div>
      {generalPrompt && (
        <Fold
          title={nodes ? 'Global prompt' : 'General prompt'}
          isOpen={!statePrompt && isSpoken(task)}
        >
          <Verbatim text={generalPrompt} isProse />
        </Fold>
      )}
      {statePrompt && (
        <Fold title={nodes ? 'Instruction' : 'State prompt'} isOpen>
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
  readonly inputRef?: RefObject<HTMLInputElement>;
  readonly children: string;
}

function Choice({ icon, description, isPicked, onPick, inputRef, children }: ChoiceProps) {
  return (
    <label class={isPicked ? 'choice picked' : 'choice'}>
      <input ref={inputRef} type="radio" name="choice" checked={isPicked} onChange={onPick} />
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
  readonly inputRef?: RefObject<HTMLInputElement & HTMLSelectElement>;
  readonly value: string;
  readonly onInput: (value: string) => void;
}

function Field({
  field: { name, description, isRequired, kind, choices },
  value,
  onInput,
  inputRef,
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
          ref={inputRef}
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
          ref={inputRef}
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
