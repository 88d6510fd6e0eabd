import { readsEveryStage, whyBroken, type AgentFile } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import { whyInvalidName } from '../../model/names';
import { idWithin } from '../../model/stage';
import { stageNamed, toolsIn, TRANSITION_PREFIX, transitionName } from '../../model/stages';
import { isSystemVariable } from '../../model/system-variables';
import { goesByIds, nounFor, stageOf, stageRunningAs } from '../../symbols/identity';
import { isToolName, isVariableOf } from '../../symbols/mentions/names';
import { passagesOf } from '../../symbols/mentions/passages';
import { definitionsOf, occurrencesIn, occurrencesOf } from '../../symbols/occurrences';
import { isId, type AgentSymbol } from '../../symbols/symbol';
import { isPlatformVariable } from '../../symbols/variables/origins';
import { isTemplateLogic, scriptsOf, variableUses } from '../../symbols/variables/uses';
import { isIntact } from '../../syntax/json-tree';
import { isVariableName } from '../../syntax/placeholders';
import { applyEdits } from '../../syntax/text-edit';
import { quote } from '../../syntax/wording';

const JAVASCRIPT_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** Why the symbol cannot be renamed, whatever the new name. */
export function whyNotRenamable(
  file: AgentFile,
  agent: Agent,
  symbol: AgentSymbol,
): string | undefined {
  const { kind, name } = symbol;
  const noun = nounFor(agent, symbol);
  const isStageKey = kind === (goesByIds(agent) ? 'node-id' : 'state');
  if (isStageKey ? !readsEveryStage(file) : mayHideName(file, agent, symbol)) {
    return `A rename could miss references. ${whyBroken(file) ?? ''}`;
  }
  if (kind === 'variable' && isPlatformVariable(agent, name)) {
    return `${quote(name)} is a system variable. The platform sets it under that name.`;
  }
  if (kind === 'component-id') {
    return 'The platform gives a component its id, so that cannot be renamed.';
  }
  if (kind === 'state' && !stageOf(agent, symbol)) {
    return `There is no ${noun} named ${quote(name)} to rename.`;
  }
  if (isId(symbol) && definitionsOf(agent, symbol).length === 0) {
    return `This file does not define the ${noun} ${quote(name)}.`;
  }
  if (occurrencesOf(agent, symbol).length === 0) {
    return `The agent has no ${noun} named ${quote(name)} to rename.`;
  }
  if (kind === 'variable') {
    return whyCodeWouldBreak(agent, name);
  }
  return isDefinedTwice(agent, symbol)
    ? `${quote(name)} is defined more than once, so it is unclear which ${noun} is meant where. Change one ${isId(symbol) ? 'id' : 'name'} by hand first.`
    : undefined;
}

export function whyNameUnusable(
  agent: Agent,
  symbol: AgentSymbol,
  newName: string,
): string | undefined {
  switch (symbol.kind) {
    case 'state':
      return goesByIds(agent)
        ? whyUnusableForNode(agent, symbol, newName)
        : whyUnusableForState(agent, newName);
    case 'node-id':
      return whyUnusableForNode(agent, symbol, newName);
    case 'tool-id':
    case 'component-id':
      return whyUnusableAsId(agent, symbol, newName);
    case 'tool':
      return whyUnusableForTool(agent, newName);
    case 'variable':
      return whyUnusableForVariable(agent, symbol.name, newName);
  }
}

/** Whether the name is written in some part of a broken file that the parser may have dropped. */
function mayHideName({ tree }: AgentFile, agent: Agent, symbol: AgentSymbol): boolean {
  if (isIntact(tree)) {
    return false;
  }
  const holders = [...passagesOf(agent), ...occurrencesOf(agent, symbol)];
  const read = new Set(holders.map(({ string }) => string));
  const unread = applyEdits(
    tree.text,
    [...read].map(({ span }) => ({ span, text: ' ' })),
  );
  return unread.includes(symbol.name);
}

/** A script that takes `dv` as a whole, as `const { zip } = dv` does, reads names that we cannot follow. */
function whyCodeWouldBreak(agent: Agent, name: string): string | undefined {
  const readings = variableUses(agent).filter(({ isInCode }) => isInCode);
  const script = scriptsOf(agent).find(({ string }) => {
    if (!string.value.includes(name)) {
      return false;
    }
    const followed = readings
      .filter(({ template }) => template.string === string)
      .map(({ span }) => ({ span, text: ' ' }));
    const rest = applyEdits(string.value, followed);
    const words = rest.split(/[^\p{L}\p{N}_$]+/u);
    const holdsName = JAVASCRIPT_NAME.test(name) ? words.includes(name) : rest.includes(name);
    return holdsName && words.includes('dv');
  });
  return (
    script &&
    `The code of ${quote(script.tool?.name?.value ?? script.stage?.title ?? '')} may read ${quote(name)} in a way that a rename cannot follow. Have it read dv[${JSON.stringify(name)}] first.`
  );
}

/** Tools of one name in different states are one symbol. Two that one state sees are a mistake. */
function isDefinedTwice(agent: Agent, symbol: AgentSymbol): boolean {
  if (symbol.kind !== 'tool') {
    return definitionsOf(agent, symbol).length > 1;
  }
  return [undefined, ...agent.stages].some((stage) => {
    const namesakes = toolsIn(agent, stage).filter(({ name }) => name?.value === symbol.name);
    return new Set(namesakes).size > 1;
  });
}

function whyUnusableForState(agent: Agent, name: string): string | undefined {
  if (stageNamed(agent, name)) {
    return `There is already a state named ${quote(name)}.`;
  }
  if (isToolName(agent, transitionName(name))) {
    return `An edge to ${quote(name)} would be called ${quote(transitionName(name))}, and a tool already has that name.`;
  }
  return whyInvalidName(agent.dialect, 'state', name);
}

/** Tests and prompts know a node by its id or by its name, so neither may be another node's. */
function whyUnusableForNode(agent: Agent, symbol: AgentSymbol, name: string): string | undefined {
  const stage = stageOf(agent, symbol);
  const part = isId(symbol) ? 'an id' : 'a name';
  if (name.trim() === '') {
    return `A node needs ${part}, and this one is empty.`;
  }
  const spelling = isId(symbol) ? idWithin(stage?.component, name) : name;
  const other = agent.stages.find(
    (each) => each !== stage && (each.id === spelling || each.title === spelling),
  );
  if (other) {
    return `There is already a node ${other.id === spelling ? 'with the id' : 'named'} ${quote(name)}.`;
  }
  return stage && stageRunningAs(agent, symbol.name) === stage && isToolName(agent, name)
    ? `Tests call this node's script by the node's name, and a tool is already named ${quote(name)}.`
    : undefined;
}

/** An id that is only referred to counts as taken: those references would change their meaning. */
function whyUnusableAsId(agent: Agent, symbol: AgentSymbol, id: string): string | undefined {
  if (id.trim() === '') {
    return 'An id cannot be empty.';
  }
  const isTaken = occurrencesIn(agent).some(
    ({ kind, name }) => kind === symbol.kind && name === id,
  );
  return isTaken ? `The file already has the ${nounFor(agent, symbol)} ${quote(id)}.` : undefined;
}

function whyUnusableForTool(agent: Agent, name: string): string | undefined {
  if (isToolName(agent, name) || stageRunningAs(agent, name)) {
    return `There is already a tool named ${quote(name)}.`;
  }
  const state = name.slice(TRANSITION_PREFIX.length);
  if (name === transitionName(state) && stageNamed(agent, state)) {
    return `${quote(name)} is the name by which the model moves to the state ${quote(state)}.`;
  }
  return whyInvalidName(agent.dialect, 'tool', name);
}

function whyUnusableForVariable(agent: Agent, oldName: string, name: string): string | undefined {
  if (!isVariableName(name) || isTemplateLogic(name) || name !== name.trim()) {
    return `${quote(name)} cannot stand between {{ and }}. Use letters, digits and "_".`;
  }
  if (isSystemVariable(name)) {
    return `${quote(name)} is the name of a system variable.`;
  }
  if (isVariableOf(agent, name) || occurrencesOf(agent, { kind: 'variable', name }).length > 0) {
    return `There is already a variable named ${quote(name)}.`;
  }
  const isReadByCode = variableUses(agent).some((use) => use.isInCode && use.name === oldName);
  return isReadByCode && !JAVASCRIPT_NAME.test(name)
    ? `A code tool reads this variable, and could not read dv.${name}. Use letters, digits and "_".`
    : undefined;
}
