import '../shared/base.css';
import '../shared/empty.css';
import '../graph/palette.css';
import './report.css';
import './picture.css';
import { render } from 'preact';
import type { Content, Intent, PageState } from '../../compare/protocol';
import { connectToHost } from '../shared/host';
import { Page } from './page';

/** A hidden page is thrown away, so it also saves how far it was read. */
type Saved = PageState & { readonly scrollTop?: number };

const host = connectToHost<Content, Intent, Saved>();
let state: PageState | undefined;
let scrollTop = host.saved()?.scrollTop ?? 0;

host.listen((content) => {
  state = content.state;
  save();
  update(content);
});
update(undefined);

function update(content: Content | undefined): void {
  render(<Page {...{ content, scrollTop, onScroll }} post={host.post} />, document.body);
}

function onScroll(top: number): void {
  scrollTop = top;
  save();
}

function save(): void {
  if (state) {
    host.save({ ...state, scrollTop });
  }
}
