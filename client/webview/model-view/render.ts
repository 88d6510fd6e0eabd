import MarkdownIt from 'markdown-it';

// The file's text stands only in code, which is escaped. Nothing else may link or load either.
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
