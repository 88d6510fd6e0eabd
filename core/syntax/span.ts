/** A stretch of text in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Whether a cursor at `offset` is in the span or at one of its ends. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(first: Span, second: Span): boolean {
  return first.start < second.end && second.start < first.end;
}

export function emptySpanAt(offset: number): Span {
  return { start: offset, end: offset };
}

export function compareSpans(first: Span, second: Span): number {
  return first.start - second.start || first.end - second.end;
}

export function shifted({ start, end }: Span, shift: number): Span {
  return { start: start + shift, end: end + shift };
}

/** In order, with those that overlap or touch joined into one. */
export function mergedSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted(compareSpans)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) {
      merged[merged.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
    } else {
      merged.push(span);
    }
  }
  return merged;
}
