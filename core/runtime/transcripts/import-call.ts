import { WAITING_LINE_ARGUMENT } from '../../compose/argument-schema';
import { functionNameFor } from '../../compose/function-name';
import { compose } from '../../compose/model-view';
import type { Agent, Stage, StageId } from '../../model/agent';
import { HANG_UP_NAME, toolOfNode } from '../../model/node-tool';
import { firstStage, stageById, transitionName } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import type { CallLog } from './call-log';
import { divergenceAt, type Divergence, type Lack, type LackAt } from './divergence';
import type { LoggedCall, LoggedLine, LoggedMove } from './log-items';
import type { CallEffect, ResolvedCall, RunEvent } from '../log/events';
import { idOfLogged, outlineFor, wayTo } from './logged-moves';
import { parseRecord } from '../tools/json-text';
import { parseArguments, resolveCall } from '../replies/resolve-calls';
import { withUniqueId } from '../replies/call-ids';
import type { Run } from '../log/run';
import { toolReturned } from '../tools/run-tool';
import { runOf, step, withoutHistory } from '../log/step';
import { hasSucceeded, type ToolResult } from '../tools/tool-port';
import { toVariables, type Clock } from '../variables/variables';

export type { Divergence };

export interface ImportedCall {
  /** What really happened, even where today's file would not allow it. */
  readonly events: readonly RunEvent[];
  /** The first point that today's file cannot follow. */
  readonly divergence?: Divergence;
  /** All such points, in order. */
  readonly divergences: readonly LackAt[];
  /** The run after each event, with only what that event added to its history. */
  readonly steps: readonly Run[];
}

const NO_RESULT: ToolResult = { text: 'The log has no result.', successful: true, source: 'log' };

/**
 * Turns a platform's log into events, to look at or to go on from. Each item gives one, and a
 * tool's result one more. `clock` dates a log that has no date.
 */
export function followLog(log: CallLog, agent: Agent, clock: Clock = Date.now): ImportedCall {
  const state = log.firstStage ? idOfLogged(agent, log.firstStage) : firstStage(agent)?.id;
  const { startedAt } = log.facts;
  const events: RunEvent[] = [
    {
      type: 'started',
      at: startedAt ?? clock(),
      ...(startedAt !== undefined && { hasOwnClock: true }),
      ...(!log.hasRoute && { lacksRoute: true }),
      callId: log.callId ?? 'call_imported',
      state,
      inputs: log.inputs,
      firstSpeaker: 'caller',
      file: outlineFor(agent, log),
    },
  ];
  let run = runOf(events);
  const steps = [run];
  const append = (event: RunEvent): void => {
    events.push(event);
    run = step(withoutHistory(run), event);
    steps.push(run);
  };
  const callIds = new Set<string>();
  const divergences: LackAt[] = [];
  if (state !== undefined && !stageById(agent, state)) {
    divergences.push(divergenceAt(agent, run, { of: 'start', to: state }));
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
      if (followed.lack) {
        divergences.push(divergenceAt(agent, run, followed.lack));
      }
      followed.events.forEach(append);
    } else {
      spokenIn = run.state;
      append(
        item.kind === 'caller'
          ? { type: 'caller-said', text: item.text, ...timeOf(item, log) }
          : { type: 'model-replied', text: item.text, calls: [] },
      );
    }
  }
  return { events, divergence: divergences[0], divergences, steps };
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
  readonly lack?: Lack;
}

function timeOf({ elapsedMs }: LoggedLine, { facts: { startedAt } }: CallLog): { at?: number } {
  return startedAt === undefined || elapsedMs === undefined ? {} : { at: startedAt + elapsedMs };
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
    return followNodeMove(to, move, position);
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
    events: [
      replyWith({ ...readCall(made, callIds), effect, ...(logged && missingIn(logged, position)) }),
    ],
    lack: lackOfMove(agent, run, to, exit !== undefined || move.isUndo === true),
  };
}

function followNodeMove(to: StageId, { isUndo }: LoggedMove, { agent, run }: Position): Followed {
  const stage = stageById(agent, to);
  const way = isUndo ? ({ via: 'back' } as const) : stage && wayTo(agent, run, stage);
  return {
    events: [{ type: 'moved', to, via: 'exit', ...way, why: { cause: 'logged', tests: [] } }],
    lack: lackOfMove(agent, run, to, way !== undefined),
  };
}

/** Nothing unless the call is what the node that the run is in does on arrival. */
function followNodeWork(item: LoggedCall, position: Position): Followed | undefined {
  const { agent, run, callIds } = position;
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
  const reply = replyWith({ ...called, effect, ...missingIn(item, position) });
  return { events: [reply, toolReturned(tool, result)] };
}

function followCall(item: LoggedCall, position: Position): Followed {
  const { run, callIds } = position;
  const { name, result = NO_RESULT } = item;
  const offer = offerOf(item, position);
  const action = offer?.action;
  const tool = action?.kind === 'call' ? action.tool : undefined;
  // An extraction that is logged without arguments has its values as the result.
  const isBare = tool?.effect.kind === 'extract' && item.arguments === '{}';
  const filled = isBare && parseRecord(result.text) ? { ...item, arguments: result.text } : item;
  const { call } = readCall(item, callIds);
  const missing = isBare ? {} : missingIn(item, position);
  const reply = (effect: CallEffect): RunEvent => replyWith({ call, name, effect, ...missing });
  const effect = resolved(filled, position)?.effect;
  if (result.successful && (effect?.kind === 'end' || effect?.kind === 'extract')) {
    return { events: [reply(effect)] };
  }
  const returned = toolReturned(tool, result);
  // The model may have made the tool up, and then the platform refused it too.
  const isLost = !offer && hasSucceeded(result);
  return {
    events: [reply({ kind: 'run', speaksAfter: true, handsOver: false }), returned],
    lack: isLost ? { of: 'tool', from: run.state, name } : undefined,
  };
}

/** The model words a waiting line in an argument that the platform need not log. */
function missingIn(item: LoggedCall, position: Position): Pick<ResolvedCall, 'missing'> {
  const missing = resolved(item, position)?.missing?.filter(
    (name) => name !== WAITING_LINE_ARGUMENT,
  );
  return missing?.length ? { missing } : {};
}

/** What today's file makes of the call. */
function resolved(item: LoggedCall, position: Position): ResolvedCall | undefined {
  const view = offerOf(item, position)?.view;
  return view && resolveCall(item, { agent: position.agent, view, lookup: () => undefined });
}

function offerOf({ name }: LoggedCall, { agent, run, spokenIn }: Position) {
  return offerIn(agent, run.state, name) ?? offerIn(agent, spokenIn, name);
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

function lackOfMove(agent: Agent, { state }: Run, to: StageId, hasWay: boolean): Lack | undefined {
  if (!stageById(agent, to)) {
    return { of: 'stage', from: state, to };
  }
  return hasWay ? undefined : { of: 'edge', from: state, to };
}
