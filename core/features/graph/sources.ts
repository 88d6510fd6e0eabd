import { touches, type Span } from '../../syntax/span';
import type { TextEdit } from '../../syntax/text-edit';
import type { Source } from './report';

/** The state around an offset, then the edge if there is one. */
export function sourcesAt(sources: readonly Source[], offset: number): Source[] {
  return sources.filter(({ span }) => span && touches(span, offset));
}

/** Keeps sources true of a text that has changed, and may be too broken to be read again. */
export function afterEdit(sources: readonly Source[], { span, text }: TextEdit): Source[] {
  const growth = text.length - (span.end - span.start);
  const moveOffset = (offset: number): number =>
    offset >= span.end ? offset + growth : Math.min(offset, span.start + text.length);
  const move = ({ start, end }: Span): Span => ({ start: moveOffset(start), end: moveOffset(end) });
  return sources.map((source) => ({
    ...source,
    span: source.span && move(source.span),
    target: move(source.target),
  }));
}
