import { useState } from 'preact/hooks';
import type { TallyColumn } from '../../../core/chat/protocol';
import { Card } from './card';
import { Form, Link, Note, SecondaryButton } from './controls';
import { useFocusOnArrival } from './focus';
import { post } from './host';
import { tallyRows } from './tally-rows';

interface TallyCardProps {
  readonly event: number;
  readonly columns: readonly TallyColumn[];
  readonly isWalk: boolean;
  readonly isAnyRunning: boolean;
  readonly onClose: () => void;
}

const DEFAULT_TIMES = 10;
const MOST_TIMES = 100;

/** Asks for one reply many times, and shows the rounds side by side. */
export function TallyCard({ event, columns, isWalk, isAnyRunning, onClose }: TallyCardProps) {
  const last = columns.at(-1);
  const [times, setTimes] = useState(String(last?.tally.times ?? DEFAULT_TIMES));
  const answered = columns.filter(({ tally }) => tally.answered > 0);
  const ask = () => post({ type: 'ask-again', event, times: Number(times) });
  return (
    <Card title="Ask again" onClose={onClose} revealKey={answered.length}>
      {answered.length > 0 && <TallyTable columns={answered} />}
      {last?.tally.failure && <Note level="error">{last.tally.failure}</Note>}
      {last?.isRunning && <Progress column={last} />}
      {!last?.isRunning && isWalk && (
        <p>
          This needs a model.{' '}
          <Link onClick={() => post({ type: 'pick-model' })}>Connect a model…</Link>
        </p>
      )}
      {!last?.isRunning && !isWalk && (
        <AskForm times={times} onTimes={setTimes} onAsk={ask} isDisabled={isAnyRunning} />
      )}
      <p class="hint">
        {answered.length === 0
          ? 'Counts what the model does at this point, with the file as it is now. No tool runs.'
          : 'Edit a prompt or the description of an edge, and ask again to compare.'}
      </p>
    </Card>
  );
}

interface AskFormProps {
  readonly times: string;
  readonly onTimes: (times: string) => void;
  readonly onAsk: () => void;
  readonly isDisabled: boolean;
}

function AskForm({ times, onTimes, onAsk, isDisabled }: AskFormProps) {
  return (
    <Form class="actions" label="Ask again" onSubmit={onAsk}>
      <button ref={useFocusOnArrival<HTMLButtonElement>()} class="button" disabled={isDisabled}>
        Ask
      </button>
      <label class="inline-field">
        <input
          class="input times"
          type="number"
          required
          min={1}
          max={MOST_TIMES}
          value={times}
          onInput={(event) => onTimes(event.currentTarget.value)}
        />
        times
      </label>
    </Form>
  );
}

function Progress({ column: { tally } }: { readonly column: TallyColumn }) {
  return (
    <div class="actions">
      <progress aria-label="Replies so far" value={tally.answered} max={tally.times} />
      <span class="hint">
        {tally.answered} of {tally.times}
      </span>
      <SecondaryButton onClick={() => post({ type: 'cancel-tally' })}>Cancel</SecondaryButton>
      {tally.wait && <span class="hint">{tally.wait}</span>}
    </div>
  );
}

function TallyTable({ columns }: { readonly columns: readonly TallyColumn[] }) {
  return (
    <table class="tally">
      <thead>
        <tr>
          <th scope="col">
            <span class="visually-hidden">Outcome</span>
          </th>
          {columns.map((column, index) => (
            <th key={index} scope="col">
              {headingOf(column, columns[index - 1])}
              <span class="hint clipped" title={column.model}>
                {column.model}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {tallyRows(columns.map(({ tally }) => tally)).map(({ label, cells }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {columns.map(({ tally }, index) => (
              <td key={index} title={cells[index]?.example}>
                <Share count={cells[index]?.count ?? 0} total={tally.answered} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Share({ count, total }: { readonly count: number; readonly total: number }) {
  return (
    <>
      <span class={count === 0 ? 'muted' : undefined}>
        {count} of {total}
      </span>
      <progress aria-hidden="true" value={count} max={total} />
    </>
  );
}

function headingOf(column: TallyColumn, before: TallyColumn | undefined): string {
  if (!before) {
    return 'First';
  }
  return column.revision === before.revision ? 'Same file' : 'After edit';
}
