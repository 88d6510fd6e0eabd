import { useState } from 'preact/hooks';
import type { CallView, ChatView } from '../../../core/chat/protocol';
import { Composer } from './composer';
import { Note } from './controls';
import { Header } from './header';
import { Transcript } from './transcript';
import { Variables } from './variables';

export function Call({ view, call }: { readonly view: ChatView; readonly call: CallView }) {
  const [showsVariables, setShowsVariables] = useState(false);
  const isBusy = ['replying', 'running-tool', 'asking-result'].includes(call.activity.kind);
  return (
    <main class="call">
      <h1 class="visually-hidden">Chat with {view.fileName}</h1>
      <Header
        call={call}
        hasEarlier={view.hasEarlier}
        showsVariables={showsVariables}
        onToggleVariables={() => setShowsVariables(!showsVariables)}
      />
      {showsVariables && <Variables call={call} states={view.states} isBusy={isBusy} />}
      <Transcript key={call.focus?.serial} call={call} isWalk={view.model.isWalk} />
      <div class="column bottom">
        {view.problem && <Note level="warning">{view.problem}</Note>}
        <Composer call={call} model={view.model} isBusy={isBusy} />
      </div>
    </main>
  );
}
