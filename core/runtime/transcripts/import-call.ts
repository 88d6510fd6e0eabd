import { functionNameFor } from '../../compose/function-name';
import { compose } from '../../compose/model-view';
import type { Agent, Stage, StageId } from '../../model/agent';
import { HANG_UP_NAME, toolOfNode } from '../../model/node-tool';
import { firstStage, stageById, transitionName } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import type { Refusal } from '../../syntax/refusal';
import { readCallLog, type CallLog, type LoggedCall, type LoggedMove } from './call-log';
import type { CallEffect, ResolvedCall, RunEvent } from '../log/events';
import { outlineOf } from '../log/file-changes';
import { titleOf } from '../log/node-names';
import { idOfLogged, wayTo } from './logged-moves';
import { parseRecord, readJson } from '../tools/json-text';
import { parseArguments, resolveCall } from '../replies/resolve-calls';
import { withUniqueId } from '../replies/call-ids';
import type { Run } from '../log/run';
import { toolReturned } from '../tools/run-tool';
import { runOf, step, withoutHistory } from '../log/step';
import type { ToolResult } from '../tools/tool-port';
import { toVariables, type Clock } from '../variables/variables';

export interface ImportedCall {
  /** What really happened, even where today's file would not allow it. */
  readonly events: readonly RunEvent[];
  /** The first point that today's file cannot follow. */
  readonly divergence?: Divergence;
}

export interface Divergence {
  readonly event: number;
  /** How many lines the caller had said. */
  readonly turn: number;
  readonly message: string;
}

const NO_RESULT: ToolResult = { text: 'The log has no result.', successful: true, source: 'log' };

/** Turns a platform's log of a call or a chat into events, to look at or to go on from. */
export function importCall(
  text: string,
  agent: Agent,
  clock: Clock = Date.now,
): ImportedCall | Refusal {
  const json = readJson(text);
  if ('reason' in json) {
    return json;
  }
  const log = readCallLog(json.value);
  const reason =
    'The file holds no conversation. Expected a call with "transcript_with_tool_calls" or a chat with "message_with_tool_calls".';
  return log ? follow(log, agent, clock()) : { reason };
}

function follow(log: CallLog, agent: Agent, now: number): ImportedCall {
  const state = log.firstStage ? idOfLogged(agent, log.firstStage) : firstStage(agent)?.id;
  const events: RunEvent[] = [
    {
      type: 'started',
      // The call goes on today, so its duration must not count from the day that it was made.
      at: now,
      callId: log.callId ?? 'call_imported',
      state,
      inputs: log.inputs,
      firstSpeaker: 'caller',
      file: outlineOf(agent),
    },
  ];
  let run = runOf(events);
  const append = (event: RunEvent): void => {
    events.push(event);
    run = step(withoutHistory(run), event);
  };
  const callIds = new Set<string>();
  let divergence: Divergence | undefined;
  if (state !== undefined && !stageById(agent, state)) {
    const message = `The call began in "${state}", but the file has no such ${agent.dialect.stageNoun}.`;
    divergence = { event: 0, turn: 0, message };
  }
  // A log does not show which calls shared a reply, and those are read against the same state.
  let spokenIn = state;
  for (const item of log.items) {
    if (item.kind === 'call' || item.kind === 'move') {
      const position = { agent, log, run, spokenIn, callIds };
      const followed =
        item.kind === 'call'
          ? (followNodeWork(item, position) ?? followCall(item, position))
          : followMove(item, position);
      if (followed.obstacle && !divergence) {
        const when = run.turn === 0 ? 'Before the first turn' : `In turn ${run.turn}`;
        const message = `${when} ${followed.obstacle}.`;
        divergence = { event: run.eventCount, turn: run.turn, message };
      }
      followed.events.forEach(append);
    } else {
      spokenIn = run.state;
      append(
        item.kind === 'caller'
          ? { type: 'caller-said', text: item.text }
          : { type: 'model-replied', text: item.text, calls: [] },
      );
    }
  }
  return { events, divergence };
}

interface Position {
  readonly agent: Agent;
  readonly log: CallLog;
  readonly run: Run;
  /** The state in which someone last spoke. */
  readonly spokenIn: StageId | undefined;
  readonly callIds: Set<string>;
}

interface Followed {
  readonly events: readonly RunEvent[];
  /** Why today's file would not allow the call. */
  readonly obstacle?: string;
}

function followMove(move: LoggedMove, position: Position): Followed {
  const { agent, run, log, callIds } = position;
  const { call: logged } = move;
  const to = idOfLogged(agent, move.to, stageById(agent, run.state));
  // An author may give a tool a name that only looks like a transition.
  const action = logged && offerIn(agent, run.state, logged.name)?.action;
  if (logged && action && action.kind !== 'move') {
    return followCall(logged, position);
  }
  if (run.nodes) {
    return followNodeMove(to, position);
  }
  const exit = stageById(agent, run.state)?.exits.find((each) => each.to === to);
  // Without the call's arguments, the values that the call ended with are the best there is.
  const names = new Set(exit?.parameters?.properties.map((parameter) => parameter.name.value));
  const variables = logged
    ? toVariables(parseArguments(logged.arguments) ?? {})
    : Object.fromEntries(Object.entries(log.collected).filter(([name]) => names.has(name)));
  const made = logged ?? { id: '', name: transitionName(to), arguments: '{}' };
  const effect = { kind: 'move', destination: to, exit: exit?.id, variables } as const;
  return {
    events: [replyWith({ ...readCall(made, callIds), effect })],
    obstacle: moveObstacle(agent, run, to, exit !== undefined),
  };
}

function followNodeMove(to: StageId, { agent, run }: Position): Followed {
  const stage = stageById(agent, to);
  const way = stage && wayTo(agent, run, stage);
  return {
    events: [{ type: 'moved', to, via: 'exit', ...way, why: { cause: 'logged', tests: [] } }],
    obstacle: moveObstacle(agent, run, to, way !== undefined),
  };
}

/** Nothing unless the call is what the node that the run is in does on arrival. */
function followNodeWork(item: LoggedCall, { agent, run, callIds }: Position): Followed | undefined {
  const stage = run.nodes && stageById(agent, run.state);
  const { name, result = NO_RESULT } = item;
  if (stage?.work.kind === 'end' && name === HANG_UP_NAME) {
    return { events: [replyWith({ ...readCall(item, callIds), effect: { kind: 'end' } })] };
  }
  const own = stage && toolOfNode(agent, stage);
  // The file does not say under which name the platform logs a nameless tool.
  const tool = own && (own.name === name || own.aliases.length > 0) ? own.tool : undefined;
  if (!tool || run.visit.outcome) {
    return undefined;
  }
  const called = { ...readCall(item, callIds), byNode: { waits: true } };
  if (tool.effect.kind === 'extract') {
    // The platform logs no arguments for an extraction, and its values as the result.
    const variables = toVariables(parseRecord(result.text) ?? parseArguments(item.arguments) ?? {});
    return { events: [replyWith({ ...called, effect: { kind: 'extract', variables } })] };
  }
  const effect = { kind: 'run', speaksAfter: true, handsOver: false } as const;
  return { events: [replyWith({ ...called, effect }), toolReturned(tool, result)] };
}

function followCall(item: LoggedCall, { agent, run, spokenIn, callIds }: Position): Followed {
  const { name, result = NO_RESULT } = item;
  const offer = offerIn(agent, run.state, name) ?? offerIn(agent, spokenIn, name);
  const action = offer?.action;
  const { call } = readCall(item, callIds);
  const reply = (effect: CallEffect): RunEvent => replyWith({ call, name, effect });
  const effect =
    offer && resolveCall(call, { agent, view: offer.view, lookup: () => undefined }).effect;
  if (result.successful && (effect?.kind === 'end' || effect?.kind === 'extract')) {
    return { events: [reply(effect)] };
  }
  const returned = toolReturned(action?.kind === 'call' ? action.tool : undefined, result);
  // The model may have made the tool up, and then the platform refused it too.
  const isLost = !offer && result.successful;
  const place = run.state === undefined ? 'the agent' : `"${titleOf(run.nodes, run.state)}"`;
  return {
    events: [reply({ kind: 'run', speaksAfter: true, handsOver: false }), returned],
    obstacle: isLost ? `the model called "${name}", but ${place} has no such tool` : undefined,
  };
}

function readCall(
  { id, name, arguments: args }: Omit<LoggedCall, 'kind'>,
  callIds: Set<string>,
): Omit<ResolvedCall, 'effect'> {
  return {
    call: withUniqueId({ id, name: functionNameFor(name), arguments: args }, callIds),
    name,
  };
}

function replyWith(call: ResolvedCall): RunEvent {
  return { type: 'model-replied', text: '', calls: [call] };
}

/** The log has the words that were said, so no variable needs to be filled in. */
function offerIn(agent: Agent, state: StageId | undefined, name: string) {
  const stage = stageById(agent, state);
  const view = viewsOf(agent)(stage ?? agent);
  const offered = view.tools.find((tool) => tool.name === name);
  return offered && { action: offered.action, view };
}

const viewsOf = cachedPer((agent: Agent) =>
  cachedPer((owner: Stage | Agent) => compose(agent, 'exits' in owner ? owner : undefined)),
);

function moveObstacle(
  agent: Agent,
  { state, nodes }: Run,
  to: StageId,
  hasEdge: boolean,
): string | undefined {
  if (!stageById(agent, to)) {
    return `the call moved to "${to}", but the file has no such ${agent.dialect.stageNoun}`;
  }
  const from = state === undefined ? '' : titleOf(nodes, state);
  return hasEdge
    ? undefined
    : `the call moved from "${from}" to "${titleOf(nodes, to)}", but the file has no such edge`;
}
