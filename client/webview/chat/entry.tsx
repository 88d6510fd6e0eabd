import { useState } from 'preact/hooks';
import { describeWhy, testsIn, verbOfMove } from '../../../core/runtime/log/describe-why';
import { describeNotice } from '../../../core/runtime/log/notices';
import type { Entry } from '../../../core/runtime/log/run';
import { RESULT_LABELS } from '../../../core/runtime/tools/tool-port';
import { Icon, IconButton } from '../shared/icon';
import { Form, Link, Note, Pairs, SecondaryButton, TextBox, Verbatim } from './controls';
import { post } from './host';
import { useNames } from './names';
import { Tests } from './tests';

interface Props<Kind extends Entry['kind']> {
  readonly entry: Extract<Entry, { kind: Kind }>;
}

interface EntryRowProps {
  readonly entry: Entry;
  /** Whether the conversation has gone on from this failure. */
  readonly isPast?: boolean;
}

export function EntryRow({ entry, isPast }: EntryRowProps) {
  switch (entry.kind) {
    case 'caller':
      return <CallerLine entry={entry} />;
    case 'agent':
      return (
        <p class="speech">
          <span class="visually-hidden">Agent: </span>
          {entry.text}
        </p>
      );
    case 'move':
      return <Move entry={entry} />;
    case 'tool':
      return <ToolCall entry={entry} />;
    case 'notice':
      return <NoticeRow entry={entry} />;
    case 'failure':
      return (
        <>
          {entry.partialText && <p class="speech muted">{entry.partialText}</p>}
          <Note level={isPast || entry.cause === 'stopped' ? 'info' : 'error'}>
            {isPast && entry.cause !== 'stopped' && 'Earlier: '}
            {entry.message}
          </Note>
        </>
      );
  }
}

function CallerLine({ entry }: Props<'caller'>) {
  const [edited, setEdited] = useState<string>();
  const cancel = () => setEdited(undefined);
  if (edited === undefined) {
    return (
      <div class="caller">
        <IconButton icon="edit" label="Rewind and Edit" onClick={() => setEdited(entry.text)} />
        <p class="speech">
          <span class="visually-hidden">Caller: </span>
          {entry.text}
        </p>
      </div>
    );
  }
  const send = (): void => {
    if (edited.trim() !== '') {
      post({ type: 'rewind', event: entry.event, text: edited.trim() });
      cancel();
    }
  };
  return (
    <Form class="card stack" label="Rewind and edit" onSubmit={send}>
      <TextBox label="The caller's line" value={edited} onInput={setEdited} onEscape={cancel} />
      <div class="actions">
        <button class="button">Send from Here</button>
        <SecondaryButton onClick={cancel}>Cancel</SecondaryButton>
        <span class="hint">What came after this line is dropped.</span>
      </div>
    </Form>
  );
}

function NoticeRow({ entry }: Props<'notice'>) {
  return (
    <div class="notice">
      <Note level={entry.level}>{describeNotice(entry.notice, useNames().nodes)}</Note>
      <Tests tests={testsIn(entry)} />
    </div>
  );
}

function Move({ entry }: Props<'move'>) {
  const { title } = useNames();
  const why = describeWhy(entry);
  const place = entry.via && entry.exit === undefined ? 'node' : 'edge';
  return (
    <div class="step move">
      <Icon name={entry.via === 'back' || entry.via === 'leave' ? 'arrow-left' : 'arrow-right'} />
      <div>
        <p>
          <span class="muted">{verbOfMove(entry)} </span>
          <Link title={`Go to the ${place}`} onClick={() => post({ type: 'reveal-entry', entry })}>
            {title(entry.to)}
          </Link>
        </p>
        <Tests tests={testsIn(entry)} />
        {why && <p class="hint">{why}</p>}
        <Pairs pairs={Object.entries(entry.variables)} />
      </div>
    </div>
  );
}

function ToolCall({ entry }: Props<'tool'>) {
  const { name, result } = entry;
  const [isOpen, setIsOpen] = useState(false);
  const label = RESULT_LABELS[result.source];
  return (
    <div class={result.successful ? 'step tool' : 'step tool unsuccessful'}>
      <Icon name={result.successful ? 'tools' : 'warning'} />
      <div>
        <p class="tool-line">
          <span>
            <span class="muted">Called </span>
            <Link title="Go to the tool" onClick={() => post({ type: 'reveal-entry', entry })}>
              {name}
            </Link>
          </span>
          {label && <span class="tag">{label}</span>}
          <IconButton
            icon={isOpen ? 'chevron-down' : 'chevron-right'}
            label={`${isOpen ? 'Hide' : 'Show'} Arguments and Result`}
            onClick={() => setIsOpen(!isOpen)}
          />
        </p>
        {!isOpen && !result.successful && (
          <p class={result.source === 'unknown' ? 'hint' : 'hint clipped'}>{result.text}</p>
        )}
        {isOpen && (
          <div class="tool-details">
            <p class="hint">Arguments</p>
            <Verbatim text={entry.arguments || '{}'} />
            <p class="hint">Result</p>
            <Verbatim text={result.text} />
            {result.source === 'mock' && (
              <Link onClick={() => post({ type: 'open-mocks' })}>Edit the mocks</Link>
            )}
          </div>
        )}
        <Pairs pairs={Object.entries(entry.variables)} />
      </div>
    </div>
  );
}
