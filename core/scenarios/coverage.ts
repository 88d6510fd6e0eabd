import type { Agent, Exit, Stage } from '../model/agent';
import { stageNamed, toolsIn } from '../model/stages';
import type { Tool } from '../model/tool';
import type { RunEvent } from '../runtime/log/events';
import type { Entry } from '../runtime/log/run';
import { runOf } from '../runtime/log/step';
import type { JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';
import { wasCarriedOut } from './expectations';

export interface Coverage {
  readonly states: readonly CoveredPart[];
  readonly edges: readonly CoveredPart[];
  readonly tools: readonly CoveredPart[];
}

export interface CoveredPart {
  /** For an edge, its destination. */
  readonly name: string;
  /** The state that holds the edge or the tool. */
  readonly state?: string;
  /** In the agent's file. */
  readonly span: Span;
  readonly nameSpan: Span;
  /** How often it was entered, taken or called. */
  readonly count: number;
}

type Part = Stage | Exit | Tool;

/** Every named state, edge and tool in the file's order, with what the logs made of it. */
export function coverageOf(agent: Agent, logs: readonly (readonly RunEvent[])[]): Coverage {
  const counts = new Map<Part | undefined, number>();
  for (const { route, entries } of logs.map(runOf)) {
    const stages = route.map((name) => stageNamed(agent, name));
    for (const part of [...stages, ...entries.map((entry) => partBehind(entry, agent))]) {
      counts.set(part, (counts.get(part) ?? 0) + 1);
    }
  }
  const covered = (part: Part, name: JsonString | undefined, owner?: Stage): CoveredPart[] => {
    const state = owner?.label && { state: owner.label.value };
    const count = counts.get(part) ?? 0;
    return name
      ? [{ name: name.value, ...state, span: part.node.span, nameSpan: name.span, count }]
      : [];
  };
  return {
    states: agent.stages.flatMap((stage) => covered(stage, stage.label)),
    edges: agent.stages.flatMap((stage) =>
      stage.exits.flatMap((exit) => covered(exit, exit.destination, stage)),
    ),
    tools: [
      ...agent.generalTools.flatMap((tool) => covered(tool, tool.name)),
      ...agent.stages.flatMap((stage) =>
        stage.tools.flatMap((tool) => covered(tool, tool.name, stage)),
      ),
    ],
  };
}

function partBehind(entry: Entry, agent: Agent): Exit | Tool | undefined {
  const stage = stageNamed(agent, entry.state);
  if (entry.kind === 'move') {
    return stage?.exits.find((exit) => exit.destination?.value === entry.to);
  }
  return entry.kind === 'tool' && wasCarriedOut(entry)
    ? toolsIn(agent, stage).find((tool) => tool.name?.value === entry.name)
    : undefined;
}
