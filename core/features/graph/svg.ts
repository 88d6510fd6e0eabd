import { escapeXml } from '../output/xml-text';
import { arrange, type View } from './arrange';
import { cablesIn, drawCable } from './cables';
import { asText, describeAll } from './descriptions';
import { draw, drawBackdrop } from './draw';
import type { Graph } from './graph';
import type { Note } from './notes';
import type { Colour, Shape } from './shapes';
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
  talk: '#0969da',
  action: '#bc4c00',
  logic: '#0a7079',
  component: '#6b7a00',
  global: '#bf3989',
  traffic: '#0969da',
  error: '#cf222e',
  warning: '#9a6700',
  info: '#0860ca',
};

const FONT_FAMILY = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

/** A picture that stands alone, with no script, style sheet or link. */
export function toSvg(graph: Graph, notes: readonly Note[], view: View = {}): string {
  const layout = arrange(graph, view, { measure: estimateWidth, isCompact: false });
  const descriptions = describeAll(graph, notes);
  const { width, height } = layout;
  const paint = (colour: Colour): string => COLOURS[colour];
  const cables = cablesIn(layout).filter(({ isShown }) => isShown);
  const beneath = [
    ...drawBackdrop(layout, paint),
    ...cables.flatMap((cable) => drawCable(cable, paint)),
  ];
  const groups = draw(layout, notes, paint).map(({ id, shapes }) => {
    const description = descriptions.get(id);
    const title = element('title', {}, escapeXml(description ? asText(description) : ''));
    return element('g', {}, ['', title, ...shapes.map(written), ''].join('\n'));
  });
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': FONT_FAMILY,
  };
  const background = element('rect', { width, height, fill: COLOURS.background }, '');
  return `${element('svg', root, ['', background, ...beneath.map(written), ...groups, ''].join('\n'))}\n`;
}

function written({ tag, attributes, text = '' }: Shape): string {
  return element(tag, attributes, escapeXml(text));
}

function element(tag: string, attributes: Shape['attributes'], content: string): string {
  const pairs = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`);
  return `<${tag}${pairs.join('')}${content === '' ? '/>' : `>${content}</${tag}>`}`;
}
