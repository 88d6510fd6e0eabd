import { askAll, requestsOf, type AskOptions } from '../backtest/ask-all';
import type { Findings } from '../backtest/findings';
import type { Inquiry } from '../backtest/inquiry';
import { Planner, type Scope } from '../backtest/plan';
import { reportOn } from '../backtest/report';
import type { Backtest } from '../backtest/wording';
import type { Skipped } from '../calls/report';
import { readAgentFile, soundAgentOf } from '../dialects/agent-file';
import type { Agent } from '../model/agent';
import type { ModelPort } from '../runtime/replies/model-port';
import { counted, formatCount } from '../syntax/wording';
import { readCalls, type ReadOptions } from './calls/read-calls';
import { FileError, type Files } from './files';
import { findStage } from './find-stage';
import { readAgentAt } from './read-agent';

export { backtestMarkdown, backtestText, type Backtest } from '../backtest/wording';

/** Ten thousand calls must not cost a hundred thousand requests because an option was left out. */
export const DEFAULT_LIMIT = 200;

export interface PlanOptions extends ReadOptions, Partial<Pick<Scope, 'limit' | 'isModelChosen'>> {
  /** A state's name, or a node's name or id. */
  readonly state?: string;
  /** An earlier version of the agent's file. */
  readonly base?: { readonly name: string; readonly text: string };
}

/** What a backtest would ask. It can be run once. */
export interface BacktestPlan extends Pick<Backtest, 'agent' | 'base' | 'calls' | 'notes'> {
  readonly requestCount: number;
  readonly scope: Scope;
  readonly inquiries: readonly Inquiry[];
  /** What is known without a model. */
  readonly findings: Findings;
  readonly skipped: readonly Skipped[];
}

/** Reads the logs and sends nothing. Rejects with a `FileError`. */
export async function planBacktest(
  files: Files,
  agentPath: string,
  logPaths: readonly string[],
  { state, base, limit = DEFAULT_LIMIT, isModelChosen, ...reading }: PlanOptions = {},
): Promise<BacktestPlan> {
  const agent = await readAgentAt(files, agentPath);
  const scope = {
    agent,
    base: base && agentIn(base.text, `${agentPath} at ${base.name}`),
    stage: state === undefined ? undefined : findStage({ path: agentPath, agent }, state).id,
    limit,
    isModelChosen,
  };
  const planner = new Planner(scope);
  const skipped: Skipped[] = [];
  let [calls, undated, wordless, scrubbed] = [0, 0, 0, 0];
  for await (const found of readCalls(files, agent, logPaths, reading)) {
    if ('log' in found) {
      planner.add(found);
      calls++;
      scrubbed += found.log.isScrubbed ? 1 : 0;
      wordless += found.log.items.length === 0 ? 1 : 0;
      undated += found.log.items.length > 0 && found.log.facts.startedAt === undefined ? 1 : 0;
    } else {
      skipped.push(found);
    }
  }
  const notes = [
    wordless > 0 &&
      `There was nothing to ask in ${counted(wordless, 'call')} without a transcript.`,
    undated > 0 && `Today's date stood in for ${counted(undated, 'call')} without a start time.`,
    scrubbed > 0 &&
      `Personal data was scrubbed from ${counted(scrubbed, 'call')}, which may itself change an answer.`,
  ].filter((note) => note !== false);
  const inquiries = planner.inquiries();
  return {
    agent: agentPath,
    base: base?.name ?? null,
    calls,
    notes,
    skipped,
    scope,
    inquiries,
    findings: planner.findings,
    requestCount: requestsOf(inquiries),
  };
}

/** What to tell the person before anything is sent. */
export function describePlan(plan: BacktestPlan, host: string): string {
  const { requestCount, inquiries, findings } = plan;
  if (requestCount === 0) {
    return 'No request is needed: no moment in these calls is left to a model.';
  }
  const calls = new Set(inquiries.map(({ occasion }) => occasion.call)).size;
  const beyond = findings.gaps.find(({ obstacle }) => obstacle === 'limit')?.moments;
  return [
    `${counted(requestCount, 'request')} will go to ${host}, for ${counted(inquiries.length, 'moment')} of ${counted(calls, 'call')}.`,
    "They hold the callers' words, the variables and the tool results. No tool runs.",
    ...(beyond ? [`The limit leaves out ${formatCount(beyond)} more.`] : []),
  ].join(' ');
}

/** A failed request or a stop is part of the result. */
export async function runBacktest(
  { agent, base, calls, skipped, scope, inquiries, findings, ...plan }: BacktestPlan,
  modelFor: (agent: Agent) => ModelPort,
  options: AskOptions = {},
): Promise<Backtest> {
  const { sent, models, notes } = await askAll(inquiries, modelFor, findings, options);
  return {
    agent,
    base,
    calls,
    requests: sent,
    models,
    ...reportOn(findings, scope),
    skipped,
    notes: [...plan.notes, ...notes],
  };
}

function agentIn(text: string, name: string): Agent {
  const agent = soundAgentOf(readAgentFile(text));
  if ('reason' in agent) {
    throw new FileError(name, agent.reason);
  }
  return agent;
}
