import type { Place } from '../syntax/lines';

/** A file that could not be read or written, or a mistake in a config. */
export interface Failure {
  readonly path: string;
  readonly place?: Place;
  readonly reason: string;
}

export function describeFailure({ path, place, reason }: Failure): string {
  return `${place ? `${path}:${place.line}:${place.column}` : path}: ${reason}`;
}
