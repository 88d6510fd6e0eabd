import { touches, type Span } from '../../syntax/span';
import type { TextEdit } from '../../syntax/text-edit';
import type { Source } from './report';

/** The state around an offset, then the edge if there is one. */
export function sourcesAt(sources: readonly Source[], offset: number): Source[] {
  return sources.filter(({ span }) => span && touches(span, offset));
}

/** Keeps places true of a text that has changed, and may be too broken to be read again. */
export function afterEdit<Place extends Pick<Source, 'span' | 'target'>>(
  places: readonly Place[],
  { span, text }: TextEdit,
): Place[] {
  const growth = text.length - (span.end - span.start);
  const moveOffset = (offset: number): number =>
    offset >= span.end ? offset + growth : Math.min(offset, span.start + text.length);
  const move = ({ start, end }: Span): Span => ({ start: moveOffset(start), end: moveOffset(end) });
  return places.map((place) => ({
    ...place,
    span: place.span && move(place.span),
    target: move(place.target),
  }));
}
