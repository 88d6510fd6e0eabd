import type { Correspondence } from '../../edits/convert/nodes';
import type { Entry, Run } from '../../runtime/log/run';
import { parseArguments } from '../../runtime/replies/resolve-calls';
import { writeJson } from '../../syntax/exact-json';
import type { JsonRecord } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { describeArguments } from '../expected-calls';

export interface Parting {
  /** How many lines the caller had said. */
  readonly turn: number;
  readonly reason: string;
}

/** What one turn did, by aspect: each is the list of what happened. */
type Outcome = Readonly<Record<'moved to' | 'called' | 'stored' | 'ended with', Happening[]>>;
type Happening = string | JsonRecord;

/** The first turn in which the flow reached other states, tools or values, or ended otherwise. */
export function firstParting(
  before: Run,
  after: Run,
  correspondence: Correspondence,
): Parting | undefined {
  for (let turn = 0; turn <= after.turn; turn++) {
    const [old, fresh] = [outcomeOf(before, turn), outcomeOf(after, turn, correspondence)];
    const aspects = Object.keys(old) as (keyof Outcome)[];
    const aspect = aspects.find((each) => writeJson(old[each]) !== writeJson(fresh[each]));
    if (aspect) {
      const [was, is] = [describe(old[aspect]), describe(fresh[aspect])];
      return { turn, reason: `the old agent ${aspect} ${was}, and the flow ${aspect} ${is}.` };
    }
  }
  return undefined;
}

function outcomeOf(run: Run, turn: number, correspondence?: Correspondence): Outcome {
  const entries = run.entries.filter((entry) => entry.turn === turn);
  const isExtraction = (node: string | undefined): boolean =>
    node !== undefined && correspondence?.links.some(({ via }) => via === node) === true;
  const leavesOpening = ({ state }: Entry, to: string): boolean =>
    state === correspondence?.opening && to === correspondence?.first;

  const moves = entries.filter((entry) => entry.kind === 'move');
  const tools = entries.filter((entry) => entry.kind === 'tool');
  const stored = new Map(
    entries.flatMap((entry) => ('variables' in entry ? Object.entries(entry.variables) : [])),
  );
  return {
    'moved to': moves
      .filter((move) => !isExtraction(move.to) && !leavesOpening(move, move.to))
      .map(({ to }) => to),
    called: tools
      .filter(({ state }) => !isExtraction(state))
      .map(({ name, arguments: written }) => ({ [name]: parseArguments(written) ?? written })),
    stored: [...stored.keys()].sort().map((name) => ({ [name]: stored.get(name) ?? null })),
    'ended with': run.ended && turn === run.turn ? [run.ended] : [],
  };
}

function describe(items: readonly Happening[]): string {
  const described = items.map((item) =>
    typeof item === 'string' ? quote(item) : describeArguments(item),
  );
  return described.join(', ') || 'nothing';
}
