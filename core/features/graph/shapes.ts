import type { Point } from './graph';
import type { Box } from './layout';
import type { Font } from './text';

/** An SVG element as data, which the view renders and the export writes out. */
export interface Shape {
  readonly tag: 'rect' | 'path' | 'text';
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
  readonly text?: string;
}

export type Colour =
  | 'background'
  | 'card'
  | 'border'
  | 'text'
  | 'muted'
  | 'line'
  | 'link'
  | 'value'
  | 'start'
  | 'ending'
  | 'talk'
  | 'action'
  | 'logic'
  | 'component'
  | 'global'
  | 'traffic'
  | 'error'
  | 'warning'
  | 'info';

/** Gives each colour as CSS. */
export type Palette = (colour: Colour) => string;

export const DASHES = '4 4';

type Attributes = Shape['attributes'];

/** Outlines, in a square of 10 by 10. */
const ICONS = {
  tool: 'M5.8 0.5L1.5 5.8H4.8L4.2 9.5L8.5 4.2H5.2Z',
  ending: 'M1.5 1.5H8.5V8.5H1.5Z',
  back: 'M3.5 1L0.8 3.7L3.5 6.4M0.8 3.7H6.4A2.8 2.8 0 0 1 6.4 9.3H4.5',
  jump: 'M0.5 5H9.2M5.8 1.6L9.2 5L5.8 8.4',
  loose: 'M0.5 5H4M7.2 2.8A2.2 2.2 0 1 0 7.2 7.2A2.2 2.2 0 1 0 7.2 2.8',
  global:
    'M5 0.5A4.5 4.5 0 1 0 5 9.5A4.5 4.5 0 1 0 5 0.5C2.4 3 2.4 7 5 9.5C7.6 7 7.6 3 5 0.5M0.5 5H9.5',
  sets: 'M1.5 3.5H8.5M1.5 6.5H8.5',
  speech: 'M0.5 1H9.5V7H4.8L2.5 9.3V7H0.5Z',
  quote: 'M3.8 5H1V2H3.8V5.5Q3.8 7.8 1.5 8.3M9 5H6.2V2H9V5.5Q9 7.8 6.7 8.3',
  calls: 'M1 0.8H3.4L4.2 3.2L3 4.2Q3.9 6.1 5.8 7L6.8 5.8L9.2 6.6V9Q1 9 1 0.8Z',
  dropped: 'M0.3 5Q5 1 9.7 5V7L7 6.6V5.2Q5 4.5 3 5.2V6.6L0.3 7Z',
  stray: 'M0.5 5H2.5M4.5 5H5.5M7.5 5H9.2M5.8 1.6L9.2 5L5.8 8.4',
  person: 'M5 0.7A2 2 0 1 0 5 4.7A2 2 0 1 0 5 0.7M1 9.5C1 5.3 9 5.3 9 9.5Z',
  keypad: 'M3.8 1L2.8 9M7.2 1L6.2 9M1.2 3.5H9.2M0.8 6.5H8.8',
  code: 'M3.2 2L0.5 5L3.2 8M6.8 2L9.5 5L6.8 8',
  plug: 'M3.3 0.5V3M6.7 0.5V3M1.7 3H8.3V4.5A3.3 3 0 0 1 1.7 4.5ZM5 7.5V9.5',
  letter: 'M0.5 1.8H9.5V8.2H0.5ZM0.5 1.8L5 5.5L9.5 1.8',
  funnel: 'M0.7 1H9.3L6 5V9.2L4 8V5Z',
  diamond: 'M5 0.3L9.7 5L5 9.7L0.3 5Z',
  stack: 'M0.5 3H7V9.5H0.5ZM3 3V0.5H9.5V7H7',
  handover: 'M4 1.5H1V9H8.5V6M4.5 5.5L9.5 0.5M6.2 0.5H9.5V3.8',
  swap: 'M0.8 3H9M6.8 0.8L9 3L6.8 5.2M9.2 7H1M3.2 4.8L1 7L3.2 9.2',
  question: 'M2.7 3A2.3 2.3 0 1 1 5 5.3V6.6M5 9V9.1',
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
export function icon(name: keyof typeof ICONS, at: Point, colour: string, scale = 1): Shape {
  const moved = `translate(${at.x} ${at.y - 5 * scale})`;
  const transform = scale === 1 ? moved : `${moved} scale(${scale})`;
  return stroke(ICONS[name], { transform, stroke: colour });
}
