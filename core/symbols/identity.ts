import type { Agent, Stage, StageId } from '../model/agent';
import { idWithin, type Component } from '../model/stage';
import { allTools, stageById, stageNamed } from '../model/stages';
import type { Tool } from '../model/tool';
import type { AgentSymbol, SymbolKind } from './symbol';

// From a stage, a tool or a component to its symbols, and back. A state has one, and a node two.

/** Whether references spell ids, and names are only for people. */
export function goesByIds({ dialect }: Agent): boolean {
  return dialect.kind === 'flow';
}

/** What a reference to a stage means within a component or, with none, outside all components. */
export function stageKeySymbol(
  agent: Agent,
  component: Component | undefined,
  key: string,
): AgentSymbol {
  return goesByIds(agent)
    ? { kind: 'node-id', name: key, owner: idWithin(component, key) }
    : { kind: 'state', name: key };
}

export function stageNameSymbol(agent: Agent, { id, title }: Stage): AgentSymbol {
  return { kind: 'state', name: title, ...(goesByIds(agent) && { owner: id }) };
}

/** A component's own tool hides one of the flow that has the same id. */
export function toolKeySymbol(component: Component | undefined, key: string): AgentSymbol {
  const isOwn = component?.tools.some((tool) => tool.key?.value === key);
  return { kind: 'tool-id', name: key, owner: isOwn ? component?.id : undefined };
}

export function componentHolding(agent: Agent, tool: Tool): Component | undefined {
  return agent.components.find(({ tools }) => tools.includes(tool));
}

export function stageOf(agent: Agent, { kind, name, owner }: AgentSymbol): Stage | undefined {
  const isStage = kind === 'state' || kind === 'node-id';
  return isStage ? stageById(agent, (owner ?? name) as StageId) : undefined;
}

export function toolsOf(agent: Agent, { kind, name, owner }: AgentSymbol): Tool[] {
  if (kind === 'tool-id') {
    return agent.sharedTools.filter(
      (tool) => tool.key?.value === name && componentHolding(agent, tool)?.id === owner,
    );
  }
  return kind === 'tool' ? allTools(agent).filter((tool) => tool.name?.value === name) : [];
}

export function componentOf(agent: Agent, { kind, name }: AgentSymbol): Component | undefined {
  return kind === 'component-id' ? agent.components.find(({ id }) => id === name) : undefined;
}

/** The symbols of what this one stands for: its name, and its id where it has one. */
export function withAliases(agent: Agent, symbol: AgentSymbol): AgentSymbol[] {
  const stage = goesByIds(agent) ? stageOf(agent, symbol) : undefined;
  if (stage?.key) {
    return [stageKeySymbol(agent, stage.component, stage.key.value), stageNameSymbol(agent, stage)];
  }
  const aliases = toolsOf(agent, symbol).flatMap((tool): AgentSymbol | [] => {
    if (symbol.kind === 'tool-id') {
      return tool.name ? { kind: 'tool', name: tool.name.value } : [];
    }
    return tool.key ? toolKeySymbol(componentHolding(agent, tool), tool.key.value) : [];
  });
  return [symbol, ...aliases];
}

/** What a person means by a name in a test file or on a command line. */
export function symbolNamed(
  agent: Agent,
  { kind, name }: { readonly kind: SymbolKind; readonly name: string },
): AgentSymbol {
  const stage = kind === 'state' ? stageNamed(agent, name) : undefined;
  const named = stage ?? (kind === 'tool' ? stageRunningAs(agent, name) : undefined);
  if (!named) {
    return { kind, name };
  }
  const isByKey = stage?.id === name || !named.label;
  return isByKey && named.key
    ? stageKeySymbol(agent, named.component, named.key.value)
    : stageNameSymbol(agent, named);
}

/** The only stage whose own tool goes by that name because the stage does, as a code node's. */
export function stageRunningAs(agent: Agent, name: string): Stage | undefined {
  const [stage, other] = agent.stages.filter(
    (each) => each.title === name && each.work.kind === 'run' && each.work.toolName === name,
  );
  const isScript = stage?.work.kind === 'run' && stage.work.tool?.effect.kind === 'code';
  const isTaken = other !== undefined || toolsOf(agent, { kind: 'tool', name }).length > 0;
  return isScript && !isTaken ? stage : undefined;
}

/** What to call the kind of a symbol in a message. */
export function nounFor(agent: Agent, { kind }: Pick<AgentSymbol, 'kind'>): string {
  return kind === 'state' ? agent.dialect.stageNoun : kind.replace('-', ' ');
}
