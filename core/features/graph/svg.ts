import { escapeXml } from '../output/xml-text';
import { asText, describeAll } from './descriptions';
import { draw, type Colour } from './draw';
import type { Graph } from './graph';
import { layOut } from './layout';
import type { Note } from './notes';
import type { Shape } from './shapes';
import { estimateWidth } from './text';

const COLOURS: Record<Colour, string> = {
  background: '#ffffff',
  card: '#f6f8fa',
  border: '#b6bec7',
  text: '#1f2328',
  muted: '#57606a',
  line: '#838c96',
  link: '#0860ca',
  value: '#953800',
  start: '#17722f',
  ending: '#7642cf',
  error: '#cf222e',
  warning: '#9a6700',
  info: '#0860ca',
};

const FONT_FAMILY = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/** A picture that stands alone, with no script, style sheet or link. */
export function toSvg(graph: Graph, notes: readonly Note[]): string {
  const layout = layOut(graph, { measure: estimateWidth, isCompact: false });
  const descriptions = describeAll(graph, notes);
  const { width, height } = layout;
  const groups = draw(layout, notes, (colour) => COLOURS[colour]).map(({ id, shapes }) => {
    const description = descriptions.get(id);
    const title = element('title', {}, escapeXml(description ? asText(description) : ''));
    const drawn = shapes.map(({ tag, attributes, text = '' }) =>
      element(tag, attributes, escapeXml(text)),
    );
    return element('g', {}, ['', title, ...drawn, ''].join('\n'));
  });
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': FONT_FAMILY,
  };
  const background = element('rect', { width, height, fill: COLOURS.background }, '');
  return `${element('svg', root, ['', background, ...groups, ''].join('\n'))}\n`;
}

function element(tag: string, attributes: Shape['attributes'], content: string): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`);
  return `<${tag}${written.join('')}${content === '' ? '/>' : `>${content}</${tag}>`}`;
}
