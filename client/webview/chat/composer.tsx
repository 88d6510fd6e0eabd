import { useState } from 'preact/hooks';
import type { CallView, ModelLabel } from '../../../core/chat/protocol';
import { IconButton } from '../shared/icon';
import { Form, Link, TextBox } from './controls';
import { host, post, savePage } from './host';
import { ModelButton } from './model-button';

interface ComposerProps {
  readonly call: CallView;
  readonly model: ModelLabel;
  readonly isBusy: boolean;
}

/** Where the caller speaks. It always says who answers. */
export function Composer({ call, model, isBusy }: ComposerProps) {
  const [draft, setDraft] = useState(host.saved()?.draft ?? '');
  const edit = (text: string): void => {
    setDraft(text);
    savePage({ draft: text });
  };
  const takesText = !['walking', 'asking-result', 'ended'].includes(call.activity.kind);
  const canSend = takesText && !isBusy && draft.trim() !== '';
  const send = (): void => {
    if (canSend) {
      post({ type: 'say', text: draft.trim() });
      edit('');
    }
  };
  const stop = () => post({ type: 'stop' });

  return (
    <Form class={takesText ? 'composer open' : 'composer'} label="Caller" onSubmit={send}>
      {takesText && (
        <TextBox
          label="Say something as the caller"
          placeholder="Say something as the caller"
          value={draft}
          onInput={edit}
          onEscape={stop}
        />
      )}
      <div class="composer-bar">
        <ModelButton model={model} />
        <span class="answered-by clipped muted">
          {model.isWalk ? (
            <Link onClick={() => post({ type: 'pick-model' })}>Connect a model…</Link>
          ) : (
            whoAnswers(model, call.answeredBy)
          )}
        </span>
        {isBusy && <IconButton icon="stop-circle" label="Stop" onClick={stop} />}
        {!isBusy && takesText && (
          <IconButton icon="send" label="Send (Enter)" disabled={!canSend} onClick={send} />
        )}
      </div>
    </Form>
  );
}

function whoAnswers({ label, detail }: ModelLabel, answeredBy: string | undefined): string {
  return answeredBy === undefined || answeredBy === label ? detail : `last reply by ${answeredBy}`;
}
