import '../shared/base.css';
import '../shared/empty.css';
import './palette.css';
import './graph.css';
import './wayfinding.css';
import { render } from 'preact';
import { nodeMovedTo } from '../../graph/marks';
import type { Content, Intent, Marks, Message, PageState } from '../../graph/protocol';
import { connectToHost } from '../shared/host';
import { Page } from './page';
import type { Preferences } from './props';

const host = connectToHost<Message, Intent, PageState>();
const saved = host.saved();

let content: Content | undefined;
let marks: Marks = { cursor: [] };
let preferences: Preferences = saved?.version === 1 ? saved : { isCompact: false };

host.listen((message) => {
  if (message.type === 'content') {
    content = message.content;
    save();
  } else if (message.type === 'marks') {
    const movedTo = nodeMovedTo(marks, message.marks);
    marks = message.marks;
    prefer({ chosenId: movedTo ?? preferences.chosenId });
  } else {
    prefer({ showsNeighbours: true, chosenId: message.id });
  }
  update();
});
update();

function update(): void {
  render(<Page {...{ content, marks, preferences, prefer }} post={host.post} />, document.body);
}

function prefer(changes: Partial<Preferences>): void {
  preferences = { ...preferences, ...changes };
  save();
  // This may be called in the middle of a render.
  queueMicrotask(update);
}

function save(): void {
  if (content) {
    host.save({ ...preferences, version: 1, uri: content.uri });
  }
}
