import { offersIn } from '../compose/model-view';
import type { Agent, Exit, ExitId, Stage, StageId } from '../model/agent';
import { formulaOf } from '../model/equation';
import { destinationOf, ownTools, stageById } from '../model/stages';
import type { Tool } from '../model/tool';
import type { RunEvent } from '../runtime/log/events';
import type { Entry } from '../runtime/log/run';
import { takenExits } from '../runtime/log/source';
import { runOf } from '../runtime/log/step';
import type { Span } from '../syntax/span';
import { shorten } from '../syntax/wording';
import { wasCarriedOut } from './expected-calls';
import { describePath } from './result';

export interface Coverage {
  readonly states: readonly CoveredStage[];
  readonly edges: readonly CoveredExit[];
  readonly tools: readonly CoveredTool[];
}

export interface CoveredPart {
  /** For people: `desk`, `desk → repair`, `find_slot in repair`. */
  readonly label: string;
  /** In the agent's file. */
  readonly span: Span;
  readonly nameSpan: Span;
  /** How often it was entered, taken or called. */
  readonly count: number;
}

export interface CoveredStage extends CoveredPart {
  readonly id: StageId;
}

export interface CoveredExit extends CoveredPart {
  readonly from: StageId;
  readonly exit: ExitId;
  readonly to: StageId | undefined;
}

export interface CoveredTool extends CoveredPart {
  readonly name: string;
  /** The stage in which it is written. */
  readonly stage: StageId | undefined;
}

type Part = Stage | Exit | Tool;

const MAX_CONDITION_LENGTH = 40;

/** Every named stage, exit and tool in the file's order, with what the logs made of it. */
export function coverageOf(agent: Agent, logs: readonly (readonly RunEvent[])[]): Coverage {
  const counts = new Map<Part | undefined, number>();
  for (const run of logs.map(runOf)) {
    const stages = run.route.map((id) => stageById(agent, id));
    const exits = takenExits(agent, run).map(({ exit }) => exit);
    const tools = run.entries.map((entry) => toolBehind(entry, agent));
    for (const part of [...stages, ...exits, ...tools]) {
      counts.set(part, (counts.get(part) ?? 0) + 1);
    }
  }
  const measure = (part: Part, name: { readonly span: Span }, label: string): CoveredPart => ({
    label,
    span: part.node.span,
    nameSpan: name.span,
    count: counts.get(part) ?? 0,
  });
  return {
    states: agent.stages.flatMap((stage) =>
      stage.key ? { id: stage.id, ...measure(stage, stage.key, stage.title) } : [],
    ),
    edges: agent.stages.flatMap((stage) =>
      stage.exits.flatMap((exit) => {
        const ids = { from: stage.id, exit: exit.id, to: exit.to };
        const label = describeExit(agent, stage, exit);
        // No call can take an edge that leads nowhere.
        const name = exit.goesBack ? (exit.key ?? exit.node) : exit.destination;
        return name ? { ...ids, ...measure(exit, name, label) } : [];
      }),
    ),
    tools: [undefined, ...agent.stages].flatMap((stage) =>
      ownTools(agent, stage).flatMap((tool) => {
        const name = tool.name?.value ?? '';
        const label = stage ? `${name} in ${stage.title}` : name;
        return tool.name ? { name, stage: stage?.id, ...measure(tool, tool.name, label) } : [];
      }),
    ),
  };
}

/** The ids of what was covered. */
export function reachedIn({ states, edges }: Coverage): {
  readonly stages: StageId[];
  readonly exits: Pick<CoveredExit, 'from' | 'exit'>[];
} {
  return {
    stages: states.filter(isCovered).map(({ id }) => id),
    exits: edges.filter(isCovered).map(({ from, exit }) => ({ from, exit })),
  };
}

export function isCovered({ count }: CoveredPart): boolean {
  return count > 0;
}

/** Its ends and, where another exit has the same, its condition. */
export function describeExit(agent: Agent, stage: Stage, exit: Exit): string {
  const end = exit.goesBack ? 'back' : (destinationOf(agent, exit)?.title ?? exit.to ?? '');
  const ends = describePath([stage.title, end]);
  const isTwin = ({ to, goesBack, key }: Exit): boolean =>
    to === exit.to && goesBack === exit.goesBack && key !== exit.key;
  return stage.exits.some(isTwin)
    ? `${ends} (${shorten(conditionOf(exit), MAX_CONDITION_LENGTH)})`
    : ends;
}

function conditionOf({ when, description }: Exit): string {
  if (when.kind === 'model') {
    return description?.value ?? '';
  }
  return when.kind === 'equation' ? formulaOf(when.terms, when.join) : when.setPhrase;
}

function toolBehind(entry: Entry, agent: Agent): Tool | undefined {
  if (entry.kind !== 'tool' || !wasCarriedOut(entry)) {
    return undefined;
  }
  const action = offersIn(agent, stageById(agent, entry.state)).find(
    ({ name }) => name === entry.name,
  )?.action;
  return action?.kind === 'move' ? undefined : action?.tool;
}
