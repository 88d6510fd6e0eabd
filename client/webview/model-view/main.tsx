import '../shared/base.css';
import '../shared/markdown.css';
import './model-view.css';
import type { Message } from '../../model-view/protocol';
import { connectToHost } from '../shared/host';
import { toHtml } from '../shared/markdown';

const page = document.body.appendChild(document.createElement('main'));
page.className = 'markdown model-view';

const heading = (): string | undefined => page.querySelector('h1')?.textContent;

connectToHost<Message, never, never>().listen(({ markdown }) => {
  const before = heading();
  page.innerHTML = toHtml(markdown);
  // An edit keeps the reader's place, and another state starts at the top.
  if (heading() !== before) {
    window.scrollTo(0, 0);
  }
});
