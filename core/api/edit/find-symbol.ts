import { distinctTitle } from '../../features/output/stage-words';
import type { Agent } from '../../model/agent';
import {
  goesByIds,
  stageNameSymbol,
  stageOf,
  symbolNamed,
  withAliases,
} from '../../symbols/identity';
import { occurrencesIn } from '../../symbols/occurrences';
import { isSameSymbol, type AgentSymbol } from '../../symbols/symbol';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { FileError } from '../files';
import { findStage, type AgentAt } from '../find-stage';

/** `state` and `node` mean the same. `node-name` and `node-id` take a node by either. */
export const RENAME_KINDS = [
  'state',
  'node',
  'tool',
  'variable',
  'node-name',
  'node-id',
  'tool-id',
] as const;

export type RenameKind = (typeof RENAME_KINDS)[number];

const SYMBOL_KINDS: Readonly<Record<RenameKind, readonly AgentSymbol['kind'][]>> = {
  state: ['state', 'node-id'],
  node: ['state', 'node-id'],
  tool: ['tool', 'tool-id'],
  variable: ['variable'],
  'node-name': ['state'],
  'node-id': ['node-id'],
  'tool-id': ['tool-id'],
};

/** The one thing that someone means by a name. Throws a `FileError` that says how to choose. */
export function findSymbol(at: AgentAt, name: string, kind?: RenameKind): AgentSymbol {
  const { path, agent } = at;
  if (kind === 'node-name') {
    return stageNameSymbol(agent, findStage(at, name));
  }
  if (kind === 'node-id') {
    return symbolNamed(agent, { kind: 'state', name: findStage(at, name).id });
  }
  const known = symbolsOf(agent).filter((each) => !kind || SYMBOL_KINDS[kind].includes(each.kind));
  const named = known.filter((each) => spellingsOf(agent, each).includes(name));
  // Where a node or a tool has its id for a name, the name is what people and prompts go by.
  const isIdOfNamesake = (symbol: AgentSymbol): boolean =>
    symbol.kind.endsWith('-id') &&
    withAliases(agent, symbol).some((alias) =>
      named.some((other) => other !== symbol && isSameSymbol(alias, other)),
    );
  const [symbol, ...others] = named.filter((each) => !isIdOfNamesake(each));
  if (!symbol) {
    throw new FileError(path, whyNotFound(agent, name, kind, known));
  }
  if (others.length > 0) {
    throw new FileError(path, howToChoose(agent, name, [symbol, ...others]));
  }
  return symbol;
}

/** Each once. A stage that an edge names and the file lacks is none. */
function symbolsOf(agent: Agent): AgentSymbol[] {
  const symbols = occurrencesIn(agent)
    .filter(({ kind, role }) => kind === 'variable' || role === 'definition')
    .map(({ kind, name, owner }) => ({ kind, name, owner }));
  return [...new Map(symbols.map((symbol) => [JSON.stringify(symbol), symbol])).values()];
}

/** A node also goes by `component/id` and by `Name (id)`, as reports write it. */
function spellingsOf(agent: Agent, symbol: AgentSymbol): string[] {
  const stage = stageOf(agent, symbol);
  if (!stage) {
    return [symbol.name];
  }
  return symbol.kind === 'node-id'
    ? [symbol.name, stage.id]
    : [symbol.name, distinctTitle(agent, stage)];
}

function whyNotFound(
  agent: Agent,
  name: string,
  kind: RenameKind | undefined,
  known: readonly AgentSymbol[],
): string {
  const names = [...new Set(known.map((each) => each.name))];
  const nearest = nearestName(name, names);
  const existing = kind && names.length > 0 ? ` It has ${quoteList(names)}.` : '';
  const advice = nearest === undefined ? existing : ` Did you mean ${quote(nearest)}?`;
  const noun = kind ?? `${agent.dialect.stageNoun}, tool or variable`;
  return `The agent has no ${noun} named ${quote(name)}.${advice}`;
}

function howToChoose(agent: Agent, name: string, symbols: readonly AgentSymbol[]): string {
  const kindOf = ({ kind }: AgentSymbol): RenameKind | 'component-id' =>
    kind === 'state' && goesByIds(agent) ? 'node' : kind;
  const kinds = [...new Set(symbols.map(kindOf))];
  if (kinds.length > 1) {
    return `${quote(name)} names more than one thing. Give its kind: ${kinds.map(quote).join(' or ')}.`;
  }
  const spellings = symbols.flatMap((each) => spellingsOf(agent, each).slice(1));
  return spellings.length > 0
    ? `Several nodes go by ${quote(name)}. Give one of ${quoteList(spellings)}.`
    : `${quote(name)} is defined in more than one component. Rename it in the editor, where it is defined.`;
}
