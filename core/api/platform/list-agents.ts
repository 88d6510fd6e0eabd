import type { AgentKind } from '../../dialects/dashboard-export';
import { PlatformError, type ListedAgent, type Platform } from '../../remote/platforms/platform';
import { twoAtOnce, type OnProgress } from './two-at-once';

export interface AgentRow extends ListedAgent {
  readonly kind: AgentKind;
  /** Why the kind could not be found out. */
  readonly failure?: string;
}

export const NO_AGENTS = 'The account has no agents.';

const KIND_WORDS: Readonly<Record<AgentKind, string>> = {
  'multi-prompt': 'multi-prompt',
  'single-prompt': 'single prompt',
  flow: 'conversation flow',
  'custom-llm': 'custom LLM',
  unknown: 'unknown kind',
};

/** By name, and each once, although one that is edited meanwhile may come on two pages. */
export async function listAgents(platform: Platform): Promise<ListedAgent[]> {
  const byId = new Map((await platform.listAgents()).map((agent) => [agent.id, agent]));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return [...byId.values()].sort(
    (first, second) => compare(first.name, second.name) || compare(first.id, second.id),
  );
}

/** Asks for each agent whose kind the list does not tell. */
export async function withKinds(
  platform: Platform,
  agents: readonly ListedAgent[],
  { onProgress, onRow }: { onProgress?: OnProgress; onRow?: (row: AgentRow) => void } = {},
): Promise<AgentRow[]> {
  const rowOf = async (agent: ListedAgent): Promise<AgentRow> => {
    const row = { ...agent, kind: agent.kind ?? (await platform.readAgent(agent)).kind };
    onRow?.(row);
    return row;
  };
  return (await twoAtOnce(agents, rowOf, onProgress)).map(({ item, result }) =>
    result instanceof PlatformError
      ? { ...item, kind: 'unknown', failure: result.message }
      : result,
  );
}

export function describeKind({ kind, isChat }: ListedAgent): string {
  return [kind && KIND_WORDS[kind], isChat && 'chat'].filter(Boolean).join(', ');
}
