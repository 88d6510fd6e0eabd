import type { ExitId, StageId } from '../model/agent';
import type { Step, Via } from './steps';

// A verdict holds no node and no offset, so it stays true while only prose is edited.

export type Verdict =
  | { readonly status: 'proved' }
  /** `reason` says what the file leaves open. */
  | { readonly status: 'watched'; readonly reason: string }
  | Breach;

export interface Breach {
  readonly status: 'broken';
  /** What can happen, as a sentence without its route and its full stop. */
  readonly reason: string;
  /** The shortest that shows it. Empty for a single-prompt agent. */
  readonly route: readonly Leg[];
  /** The leg that is to blame. Without one, it is whatever puts the subject at the route's end. */
  readonly culprit?: Leg;
}

/** One step of a route. */
export interface Leg {
  readonly from?: StageId;
  readonly via: Via;
  readonly exit?: ExitId;
  readonly to: StageId;
}

export const PROVED: Verdict = { status: 'proved' };

export function legOf({ from, via, exit, to }: Step): Leg {
  return { from: from?.stage.id, via, exit: exit?.id, to: to.stage.id };
}

/** Broken before watched before proved, and of two breaches the one with the shorter route. */
export function weakestOf(verdicts: readonly Verdict[]): Verdict {
  const [breach] = verdicts
    .filter((verdict) => verdict.status === 'broken')
    .sort((one, other) => one.route.length - other.route.length);
  return breach ?? verdicts.find(({ status }) => status === 'watched') ?? PROVED;
}
