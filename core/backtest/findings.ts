import type { StageId } from '../model/agent';
import { areAlike, differingArguments, partAnswering, type Answer } from './answer';

/** Where in which call a moment is. */
export interface Occasion {
  readonly call: string;
  readonly file: string;
  /** Absent for an agent without states, and where the log has no route. */
  readonly stage: StageId | undefined;
  /** How many lines the caller had said. */
  readonly turn: number;
  /** The index of the event that came next, among those that `followLog` gives. */
  readonly event: number;
  /** The caller's latest words. */
  readonly caller: string | undefined;
}

export interface Comparison extends Occasion {
  readonly logged: Answer;
  /** Absent without a base, or if that lacks the stage. */
  readonly base: Answer | undefined;
  readonly now: Answer;
  readonly hasAskedModel: boolean;
}

/**
 * `edit`: the two versions differ. `file`: the file decides otherwise than the log shows, with no
 * model and under any base too. `model`: the model does so under both versions. `unknown`: it does
 * so, and no base tells why.
 */
export type Cause = 'edit' | 'file' | 'model' | 'unknown';

/** The moments in one stage that came out differently in the same way. */
export interface Difference {
  readonly cause: Cause;
  readonly stage: StageId | undefined;
  /** Where the deeds are the same, the arguments that are not. */
  readonly arguments: readonly string[];
  readonly moments: number;
  readonly calls: ReadonlySet<string>;
  /** Each from another call. */
  readonly examples: readonly [Comparison, ...Comparison[]];
}

export type Obstacle = 'failed' | 'stopped' | 'missing-state' | 'no-route' | 'unclear' | 'limit';

/** Moments of which nothing is known. */
export interface Gap {
  readonly obstacle: Obstacle;
  /** The stage that is missing, or why a request failed. */
  readonly detail: string | undefined;
  readonly moments: number;
  readonly calls: ReadonlySet<string>;
}

type Growing<Group> = Omit<Group, 'moments' | 'calls'> & { moments: number; calls: Set<string> };

const MOST_EXAMPLES = 3;

/** Counts and groups moments as they are settled. */
export class Findings {
  same = 0;
  /** Of those that were compared. */
  withoutModel = 0;
  readonly #compared = new Map<string, number>();
  readonly #differences = new Map<string, Growing<Difference>>();
  readonly #gaps = new Map<string, Growing<Gap>>();

  get differences(): Difference[] {
    return commonestFirst(this.#differences);
  }

  get gaps(): Gap[] {
    return commonestFirst(this.#gaps);
  }

  /** The moments in the same stage that, like this one, took a model or took none. */
  comparedLike(comparison: Comparison): number {
    return this.#compared.get(kindOf(comparison)) ?? 0;
  }

  compare(whole: Comparison): void {
    const { stage, call, base, now } = whole;
    this.#compared.set(kindOf(whole), this.comparedLike(whole) + 1);
    this.withoutModel += whole.hasAskedModel ? 0 : 1;
    const cause = causeOf(whole);
    if (!cause) {
      this.same++;
      return;
    }
    const comparison = { ...whole, logged: partAnswering(whole.logged, now) };
    const names = differingArguments(cause === 'edit' && base ? base : comparison.logged, now);
    const deeds = [comparison.logged, base, now].map((answer) =>
      answer?.deeds.map(({ kind, name }) => [kind, name]),
    );
    const key = JSON.stringify([cause, kindOf(whole), deeds, names]);
    const known = this.#differences.get(key);
    const group = known ?? { cause, stage, arguments: names, examples: [comparison], ...nothing() };
    const isExample = known && !known.calls.has(call) && known.examples.length < MOST_EXAMPLES;
    const examples: Difference['examples'] = isExample
      ? [...group.examples, comparison]
      : group.examples;
    this.#differences.set(key, withOneMore({ ...group, examples }, call));
  }

  miss(call: string, obstacle: Obstacle, detail?: string): void {
    const key = JSON.stringify([obstacle, detail]);
    const gap = this.#gaps.get(key) ?? { obstacle, detail, ...nothing() };
    this.#gaps.set(key, withOneMore(gap, call));
  }
}

/** Nothing if every version repeats the log. */
function causeOf({ logged, base, now, hasAskedModel }: Comparison): Cause | undefined {
  const repeats = (answer: Answer): boolean => areAlike(partAnswering(logged, answer), answer);
  if (repeats(now) && (!base || repeats(base))) {
    return undefined;
  }
  if (base && !areAlike(base, now)) {
    return 'edit';
  }
  if (!hasAskedModel) {
    return 'file';
  }
  return base ? 'model' : 'unknown';
}

/** The limit bounds only what a model is asked, so a share of both kinds would mislead. */
function kindOf({ stage, hasAskedModel }: Comparison): string {
  return JSON.stringify([stage, hasAskedModel]);
}

function nothing(): Pick<Growing<Gap>, 'moments' | 'calls'> {
  return { moments: 0, calls: new Set() };
}

function withOneMore<Group extends ReturnType<typeof nothing>>(group: Group, call: string): Group {
  return { ...group, moments: group.moments + 1, calls: group.calls.add(call) };
}

function commonestFirst<Group extends { readonly moments: number }>(
  groups: ReadonlyMap<string, Group>,
): Group[] {
  return [...groups.values()].sort((one, other) => other.moments - one.moments);
}
