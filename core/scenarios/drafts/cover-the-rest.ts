import type { Agent, Exit } from '../../model/agent';
import { reachableStages } from '../../model/routes';
import { counted, quoteList } from '../../syntax/wording';
import { describeExit } from '../coverage';
import { runWithoutModel } from '../run-scenario';
import { addDrafts } from './add-drafts';
import type { Draft, Drafts } from './draft';
import { journeysByStage, onwardFrom, stepsOf, waitsForCaller, type Journey } from './journeys';
import { scriptedDraft, simulatedDraft } from './route-draft';
import { TakenExits, type ExistingTest } from './taken-exits';

/** More than anyone reads through at one sitting. */
const MAX_DRAFTS = 50;

/** A model that plays the caller loses its way in a longer list of steps. */
const MAX_NEW_MOVES = 6;

/** Scenarios for the edges that no test takes. It replays the tests, and asks no model. */
export async function coverTheRest(agent: Agent, tests: readonly ExistingTest[]): Promise<Drafts> {
  const taken = new TakenExits(agent);
  await taken.addTests(tests);
  const planned: Journey[] = [];
  const postponed = new Set<Exit>();
  for (const [stage, ways] of journeysByStage(agent)) {
    const onward =
      taken.openIn(stage).length > 0 ? ways.flatMap((way) => onwardFrom(agent, way)) : [];
    for (const exit of stage.exits) {
      const journey = taken.isOpen(stage, exit) && onward.find(({ last }) => last?.exit === exit);
      if (journey && planned.length < MAX_DRAFTS) {
        planned.push(claim(agent, journey, taken));
      } else if (journey) {
        postponed.add(exit);
      }
    }
  }
  const drafts = await Promise.all(planned.map((journey) => draftFor(agent, journey)));
  return { drafts, notes: notesOn(agent, taken, postponed) };
}

/** The journey, on along open edges, and to where the call comes to rest. All become taken. */
function claim(agent: Agent, first: Journey, taken: TakenExits): Journey {
  let journey = first;
  const isOpen = ({ last }: Journey): boolean => !!last?.exit && taken.isOpen(last.from, last.exit);
  const passed = new Set<Exit | undefined>();
  stepsOf(first).forEach((step) => taken.add(step));
  for (let moves = 1; ;) {
    const waits = waitsForCaller(journey);
    const onward = waits && moves >= MAX_NEW_MOVES ? [] : onwardFrom(agent, journey);
    const unavoidable = waits ? undefined : onward.find(({ last }) => !passed.has(last?.exit));
    const next = onward.find(isOpen) ?? (endsCall(journey) ? undefined : unavoidable);
    if (!next?.last) {
      return journey;
    }
    moves += Number(waits);
    if (next.last.exit) {
      passed.add(next.last.exit);
    }
    taken.add(next.last);
    journey = next;
  }
}

/** A transfer goes through, unless the scenario is about its failure. */
function endsCall({ at: { work } }: Journey): boolean {
  return work.kind === 'run' && work.tool?.effect.kind === 'hand-over';
}

/** Where the file decides the whole journey, the draft needs no model and is known to pass. */
async function draftFor(agent: Agent, journey: Journey): Promise<Draft> {
  const scripted = scriptedDraft(agent, journey);
  const addition = addDrafts({ text: '', agentPath: '.' }, [scripted]);
  const scenario = 'reason' in addition ? undefined : addition.added[0];
  const result = scenario && (await runWithoutModel(scenario, { agent }));
  return result?.status === 'passed' ? scripted : simulatedDraft(agent, journey);
}

function notesOn(agent: Agent, taken: TakenExits, postponed: ReadonlySet<Exit>): string[] {
  const reachable = reachableStages(agent);
  const cutOff = agent.stages
    .filter((stage) => !reachable.has(stage) && taken.openIn(stage).length > 0)
    .flatMap((stage) => stage.title || []);
  const barred = [...reachable].flatMap((stage) =>
    taken
      .openIn(stage)
      .filter((exit) => !postponed.has(exit))
      .map((exit) => describeExit(agent, stage, exit)),
  );
  const notes: string[] = [];
  if (postponed.size > 0) {
    notes.push(`Draft again for ${counted(postponed.size, 'more edge')}.`);
  }
  if (cutOff.length > 0) {
    notes.push(`The edges out of ${quoteList(cutOff)} were left out: no call can get there.`);
  }
  if (barred.length > 0) {
    notes.push(`No call was found that takes ${quoteList(barred)}.`);
  }
  return notes;
}
