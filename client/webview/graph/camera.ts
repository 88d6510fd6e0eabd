import type { Size } from '../../../core/features/graph/cards';
import type { Point } from '../../../core/features/graph/graph';
import type { Box, Layout } from '../../../core/features/graph/layout';
import type { Camera } from '../../graph/protocol';

const SCALES = {
  least: 0.03,
  unreadable: 0.3,
  far: 0.45,
  legible: 0.6,
  comfortable: 0.8,
  mostFitted: 1.15,
  most: 3,
};
const MARGIN = 24;
/** A view of fewer cards than this says less than one of everything, however small. */
const FEWEST_CARDS = 3;

/** All of the picture, in the middle of the screen. */
export function fitted(picture: Size, screen: Size): Camera {
  const fit = Math.min(screen.width / picture.width, screen.height / picture.height);
  const scale = clamp(fit, SCALES.least, SCALES.mostFitted);
  return {
    x: (screen.width - picture.width * scale) / 2,
    y: (screen.height - picture.height * scale) / 2,
    scale,
  };
}

/** All of the picture if it can then be read, and otherwise the part around `subject`. */
export function opening(picture: Layout, screen: Size, subject: Box | undefined): Camera {
  const whole = fitted(picture, screen);
  if (whole.scale >= SCALES.legible || !subject) {
    return whole;
  }
  const fullWidth = screen.width / picture.width;
  const scale =
    fullWidth < SCALES.legible ? SCALES.comfortable : Math.min(fullWidth, SCALES.comfortable);
  const middle = centreOf(headOf(subject, screen));
  const place = (at: number, length: number, room: number): number => {
    const spare = room - length * scale;
    return spare > 0 ? spare / 2 : clamp(room / 2 - at * scale, spare, 0);
  };
  const part = {
    x: place(middle.x, picture.width, screen.width),
    y: place(middle.y, picture.height, screen.height),
    scale,
  };
  const inView = picture.cards.filter((card) => showing(part, card, screen) === part);
  return inView.length < FEWEST_CARDS && whole.scale >= SCALES.unreadable ? whole : part;
}

/** Puts a box in the middle of the screen, near enough to be read. */
export function centredOn(box: Box, { scale }: Camera, screen: Size): Camera {
  const readable = scale < SCALES.legible ? SCALES.comfortable : scale;
  return lookingAt(centreOf(headOf(box, screen)), readable, screen);
}

export function lookingAt({ x, y }: Point, scale: number, screen: Size): Camera {
  return { x: screen.width / 2 - x * scale, y: screen.height / 2 - y * scale, scale };
}

/** Whether a card's own text is too small to read. */
export function isFar({ scale }: Camera): boolean {
  return scale < SCALES.far;
}

/** Of a card that is taller than the screen, the top matters. */
function headOf(box: Box, screen: Size): Box {
  return { ...box, height: Math.min(box.height, screen.height * 0.8) };
}

export function panned({ x, y, scale }: Camera, by: Point): Camera {
  return { x: x + by.x, y: y + by.y, scale };
}

/** What is at the screen's point `pivot` stays there. */
export function zoomed(camera: Camera, factor: number, pivot: Point): Camera {
  const scale = clamp(camera.scale * factor, SCALES.least, SCALES.most);
  const ratio = scale / camera.scale;
  return {
    x: pivot.x - (pivot.x - camera.x) * ratio,
    y: pivot.y - (pivot.y - camera.y) * ratio,
    scale,
  };
}

/** The same camera if the box is on screen, and otherwise the nearest one that shows it. */
function showing(camera: Camera, box: Box, screen: Size): Camera {
  const shift = (start: number, length: number, room: number): number => {
    if (start < 0) {
      return MARGIN - start;
    }
    return start + length > room ? Math.max(-start, room - MARGIN - start - length) : 0;
  };
  const { x, y, width, height } = onScreen(camera, box);
  const by = { x: shift(x, width, screen.width), y: shift(y, height, screen.height) };
  return by.x === 0 && by.y === 0 ? camera : panned(camera, by);
}

/** Like `showing`, but it also comes closer if the box is too small to read. */
export function reading(camera: Camera, box: Box, screen: Size): Camera {
  const factor = SCALES.comfortable / camera.scale;
  const closer =
    camera.scale < SCALES.unreadable
      ? zoomed(camera, factor, centreOf(onScreen(camera, box)))
      : camera;
  return showing(closer, box, screen);
}

export function onScreen({ x, y, scale }: Camera, box: Box): Box {
  return {
    x: x + box.x * scale,
    y: y + box.y * scale,
    width: box.width * scale,
    height: box.height * scale,
  };
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
