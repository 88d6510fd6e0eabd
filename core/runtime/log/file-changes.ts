import { fingerprint } from '../../compose/function-name';
import type { Agent, StageId } from '../../model/agent';
import { firstStage, stageById, stageIds } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { toRecord } from '../../syntax/json-node';
import type { FileChanged, FileOutline, RunEvent } from './events';
import { nodeNamesOf } from './node-names';
import type { Run } from './run';
import { step } from './step';

/** The revision goes by values, so reformatting a file does not change it. */
export const outlineOf = cachedPer((agent: Agent): FileOutline => ({
  revision: fingerprint(JSON.stringify(toRecord(agent.node))),
  states: stageIds(agent),
  nodes: nodeNamesOf(agent),
}));

/** The events that bring a run up to date with the file. After them its state exists. */
export function catchUp(run: Run, agent: Agent): RunEvent[] {
  const file = outlineOf(agent);
  const changes: RunEvent[] = [];
  if (file.revision !== run.file.revision) {
    changes.push({ type: 'file-changed', file, renamed: renames(run.file.states, file.states) });
  }
  const { state, route } = changes.reduce(step, run);
  if (stageById(agent, state)) {
    return changes;
  }
  // Going back to a node that runs a tool would run it again.
  const fallback =
    route.findLast((id) => stageById(agent, id)?.work.kind === 'talk') ??
    firstStage(agent)?.id ??
    file.states[0];
  return fallback === state
    ? changes
    : [...changes, { type: 'state-set', state: fallback, cause: 'missing' }];
}

/** A new name that stands where a lost one stood, among the states that stayed, is a rename. */
function renames(before: readonly StageId[], after: readonly StageId[]): FileChanged['renamed'] {
  const added = placesOfNamesNotIn(after, new Set(before));
  return [...placesOfNamesNotIn(before, new Set(after))].flatMap(([place, from]) => {
    const to = added.get(place);
    return to === undefined ? [] : { from, to };
  });
}

function placesOfNamesNotIn(
  names: readonly StageId[],
  others: ReadonlySet<StageId>,
): Map<string, StageId> {
  const places = new Map<string, StageId>();
  let anchor = { name: '', index: -1 };
  names.forEach((name, index) => {
    if (others.has(name)) {
      anchor = { name, index };
    } else {
      places.set(`${index - anchor.index} after ${anchor.name}`, name);
    }
  });
  return places;
}
