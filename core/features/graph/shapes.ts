import type { Box, Point } from './layout';
import type { Font } from './text';

/** An SVG element as data, which the view renders and the export writes out. */
export interface Shape {
  readonly tag: 'rect' | 'path' | 'text';
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
  readonly text?: string;
}

type Attributes = Shape['attributes'];

/** Outlines, in a square of 10 by 10. */
const ICONS = {
  tool: 'M5.8 0.5L1.5 5.8H4.8L4.2 9.5L8.5 4.2H5.2Z',
  ending: 'M1.5 1.5H8.5V8.5H1.5Z',
  back: 'M3.5 1L0.8 3.7L3.5 6.4M0.8 3.7H6.4A2.8 2.8 0 0 1 6.4 9.3H4.5',
  jump: 'M0.5 5H9.2M5.8 1.6L9.2 5L5.8 8.4',
  error: 'M5 0.5A4.5 4.5 0 1 0 5 9.5A4.5 4.5 0 1 0 5 0.5M3.4 3.4L6.6 6.6M6.6 3.4L3.4 6.6',
  warning: 'M5 0.6L9.8 9.2H0.2ZM5 4V6M5 7.6V7.7',
  info: 'M5 0.5A4.5 4.5 0 1 0 5 9.5A4.5 4.5 0 1 0 5 0.5M5 4.8V7.2M5 2.9V3',
};

export function rectangle({ x, y, width, height }: Box, attributes: Attributes): Shape {
  return { tag: 'rect', attributes: { x, y, width, height, ...attributes } };
}

export function stroke(d: string, attributes: Attributes): Shape {
  const ends = { 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
  return { tag: 'path', attributes: { d, fill: 'none', ...ends, ...attributes } };
}

/** `at` is the left end of the line's middle, unless a `text-anchor` says otherwise. */
export function label(text: string, at: Point, font: Font, attributes: Attributes): Shape {
  const baseline = at.y + Math.round(font.size * 0.35);
  const face = { 'font-size': font.size, 'font-weight': font.weight };
  return { tag: 'text', text, attributes: { x: at.x, y: baseline, ...face, ...attributes } };
}

/** `at` is the middle of its left side. */
export function icon(name: keyof typeof ICONS, at: Point, colour: string): Shape {
  return stroke(ICONS[name], { transform: `translate(${at.x} ${at.y - 5})`, stroke: colour });
}
