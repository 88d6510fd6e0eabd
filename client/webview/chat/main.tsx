import '../shared/base.css';
import './layout.css';
import './transcript.css';
import './forms.css';
import { render } from 'preact';
import type { ChatMessage, ChatView } from '../../../core/chat/protocol';
import { Call } from './call';
import { host, savePage } from './host';
import { NodeNamesContext } from './names';
import { Setup } from './setup';

let shown: ChatView | undefined;

host.listen((message) => {
  if (message.type === 'view') {
    savePage({ uri: message.view.uri });
  }
  shown = viewAfter(message);
  render(
    <NodeNamesContext.Provider value={shown?.nodes}>
      {shown && <Page view={shown} />}
    </NodeNamesContext.Provider>,
    document.body,
  );
});

function viewAfter(message: ChatMessage): ChatView | undefined {
  if (message.type === 'view') {
    return message.view;
  }
  if (shown?.call?.activity.kind !== 'replying') {
    return shown;
  }
  const text = shown.call.activity.text + message.piece;
  return { ...shown, call: { ...shown.call, activity: { ...shown.call.activity, text } } };
}

function Page({ view }: { readonly view: ChatView }) {
  if (view.setup) {
    return <Setup view={view} setup={view.setup} />;
  }
  return view.call ? <Call view={view} call={view.call} /> : null;
}
