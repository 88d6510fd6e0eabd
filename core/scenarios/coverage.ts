import type { Agent, Exit, ExitId, Stage, StageId } from '../model/agent';
import { destinationOf, ownTools, stageNamed, toolRunBy, toolsIn } from '../model/stages';
import type { Tool } from '../model/tool';
import type { RunEvent } from '../runtime/log/events';
import type { Entry } from '../runtime/log/run';
import { runOf } from '../runtime/log/step';
import type { JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';
import { wasCarriedOut } from './expectations';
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

/** Every named stage, exit and tool in the file's order, with what the logs made of it. */
export function coverageOf(agent: Agent, logs: readonly (readonly RunEvent[])[]): Coverage {
  const counts = new Map<Part | undefined, number>();
  for (const { route, entries } of logs.map(runOf)) {
    const stages = route.map((id) => stageNamed(agent, id));
    for (const part of [...stages, ...entries.map((entry) => partBehind(entry, agent))]) {
      counts.set(part, (counts.get(part) ?? 0) + 1);
    }
  }
  const measure = (part: Part, name: JsonString, label: string): CoveredPart => ({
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
        return exit.destination ? { ...ids, ...measure(exit, exit.destination, label) } : [];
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

function describeExit(agent: Agent, stage: Stage, exit: Exit): string {
  return describePath([stage.title, destinationOf(agent, exit)?.title ?? exit.to ?? '']);
}

function partBehind(entry: Entry, agent: Agent): Exit | Tool | undefined {
  const stage = stageNamed(agent, entry.state);
  if (entry.kind === 'move') {
    return stage?.exits.find(({ to }) => to === entry.to);
  }
  if (entry.kind !== 'tool' || !wasCarriedOut(entry)) {
    return undefined;
  }
  const tools = [stage && toolRunBy(agent, stage), ...toolsIn(agent, stage)];
  return tools.find((tool) => tool?.name?.value === entry.name);
}
