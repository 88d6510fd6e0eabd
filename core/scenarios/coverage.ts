import type { Agent, Edge, State } from '../model/agent';
import { stateNamed, toolsIn } from '../model/stages';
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

type Part = State | Edge | Tool;

/** Every named state, edge and tool in the file's order, with what the logs made of it. */
export function coverageOf(agent: Agent, logs: readonly (readonly RunEvent[])[]): Coverage {
  const counts = new Map<Part | undefined, number>();
  for (const { route, entries } of logs.map(runOf)) {
    const states = route.map((name) => stateNamed(agent, name));
    for (const part of [...states, ...entries.map((entry) => partBehind(entry, agent))]) {
      counts.set(part, (counts.get(part) ?? 0) + 1);
    }
  }
  const covered = (part: Part, name: JsonString | undefined, owner?: State): CoveredPart[] => {
    const state = owner?.name && { state: owner.name.value };
    const count = counts.get(part) ?? 0;
    return name
      ? [{ name: name.value, ...state, span: part.node.span, nameSpan: name.span, count }]
      : [];
  };
  return {
    states: agent.states.flatMap((state) => covered(state, state.name)),
    edges: agent.states.flatMap((state) =>
      state.edges.flatMap((edge) => covered(edge, edge.destination, state)),
    ),
    tools: [
      ...agent.generalTools.flatMap((tool) => covered(tool, tool.name)),
      ...agent.states.flatMap((state) =>
        state.tools.flatMap((tool) => covered(tool, tool.name, state)),
      ),
    ],
  };
}

function partBehind(entry: Entry, agent: Agent): Edge | Tool | undefined {
  const state = stateNamed(agent, entry.state);
  if (entry.kind === 'move') {
    return state?.edges.find((edge) => edge.destination?.value === entry.to);
  }
  return entry.kind === 'tool' && wasCarriedOut(entry)
    ? toolsIn(agent, state).find((tool) => tool.name?.value === entry.name)
    : undefined;
}
