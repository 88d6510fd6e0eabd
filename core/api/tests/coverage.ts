import type { Dialect } from '../../model/dialect';
import { coverageOf, isCovered, type Coverage, type CoveredPart } from '../../scenarios/coverage';
import type { Paths } from '../files';
import type { TestResult } from './results';
import type { Fault, Suite } from './suite';

export const KINDS = ['states', 'edges', 'tools'] as const;

export interface AgentCoverage extends Coverage {
  readonly path: string;
  /** The agent's file as it was run. */
  readonly text: string;
  readonly dialect: Dialect;
}

export interface Share {
  readonly covered: number;
  readonly total: number;
  /** Rounded down, so that 100 means all. It is 100 where there is nothing to cover. */
  readonly percent: number;
}

/** Test files that name the same agent cover it together. One without scenarios covers nothing. */
export function coverageByAgent(
  paths: Paths,
  suites: readonly Suite[],
  results: readonly TestResult[],
): AgentCoverage[] {
  const isFilteredOut = ({ scenarios, file }: Suite): boolean =>
    scenarios.length === 0 && file.scenarios.length > 0;
  const keyOf = ({ agentPath }: Suite): string => paths.uriOf(agentPath).toString();
  const agents = new Map<string, { suite: Suite; logs: TestResult['logs'][] }>();
  for (const suite of suites.filter((each) => !isFilteredOut(each))) {
    agents.set(keyOf(suite), { suite, logs: [] });
  }
  for (const { suite, logs } of results) {
    if (suite) {
      agents.get(keyOf(suite))?.logs.push(logs);
    }
  }
  return [...agents.values()].map(({ suite, logs }) => ({
    path: suite.agentPath,
    text: suite.agentText,
    dialect: suite.agent.dialect,
    ...coverageOf(suite.agent, logs.flat()),
  }));
}

export function shareOf(parts: readonly CoveredPart[]): Share {
  const covered = parts.filter(isCovered).length;
  const total = parts.length;
  return { covered, total, percent: total === 0 ? 100 : Math.floor((1000 * covered) / total) / 10 };
}

export function describeShare({ covered, total, percent }: Share): string {
  return total === 0 ? 'none' : `${covered}/${total} (${percent}%)`;
}

export function nounFor(kind: (typeof KINDS)[number], { dialect }: AgentCoverage): string {
  return kind === 'states' ? `${dialect.stageNoun}s` : kind;
}

export function shortfalls(coverage: readonly AgentCoverage[], minimum: number): Fault[] {
  return coverage.flatMap((agent) =>
    KINDS.flatMap((kind) => {
      const share = shareOf(agent[kind]);
      const message = `The coverage of ${nounFor(kind, agent)} is ${describeShare(share)}, and --min-coverage asks for ${minimum}%.`;
      return 100 * share.covered < minimum * share.total ? { path: agent.path, message } : [];
    }),
  );
}

/** The agents that no minimum is asked of: they have guarantees alone, or a filter left them out. */
export function unmeasuredAgents(
  paths: Paths,
  suites: readonly Suite[],
  coverage: readonly AgentCoverage[],
): string[] {
  const keyOf = (path: string): string => paths.uriOf(path).toString();
  const measured = new Set(coverage.map(({ path }) => keyOf(path)));
  const agents = new Map(suites.map(({ agentPath }) => [keyOf(agentPath), agentPath]));
  return [...agents].filter(([key]) => !measured.has(key)).map(([, path]) => path);
}
