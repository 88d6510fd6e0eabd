import MarkdownIt from 'markdown-it';

// The text quotes files and callers, so nothing in it may link or load.
const markdown = new MarkdownIt({ html: false, linkify: false }).disable([
  'image',
  'link',
  'autolink',
]);

// A page may have no inline styles, which is how a table's alignment would be written.
markdown.renderer.rules.th_open = () => '<th>';
markdown.renderer.rules.td_open = () => '<td>';

export function toHtml(text: string): string {
  return markdown.render(text);
}
