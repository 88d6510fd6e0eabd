import type { Agent, Stage } from '../model/agent';
import type { Guarantee, GuaranteeCondition, Subject } from '../model/guarantee';
import { movesInto } from '../model/routes';
import { firstStage, stageNamed } from '../model/stages';
import { cachedPerGraph } from '../symbols/bases';
import type { Inputs } from '../symbols/variables/origins';
import { counted, quote } from '../syntax/wording';
import { guardOfEarlier, guardOfVariable, type Guard } from './guards';
import { findRoute, routeInGraph, stepsBefore, type Quest } from './search';
import { isHidden, sitesIn, type Site } from './sites';
import { isVisit, type Step } from './steps';
import { legOf, PROVED, weakestOf, type Verdict } from './verdict';
import { whatCanHappen } from './wording';

/** No route is sought with more repeats than this. */
const MAX_REPEATS = 20;

interface Claim {
  readonly agent: Agent;
  readonly subject: Subject;
  readonly inputs: Inputs;
  readonly sitesIn: (stage: Stage | undefined) => readonly Site[];
}

/**
 * The weakest verdict on the conditions, kept while no summary changes. Of what never happens
 * anything is proved, so see `whyNeverApplies` too.
 */
export function prove(agent: Agent, { subject, conditions }: Guarantee, inputs: Inputs): Verdict {
  const known = verdictsOn(agent);
  return weakestOf(
    conditions.map((condition) => {
      const key = JSON.stringify([subject, condition, inputs]);
      const verdict = known.get(key) ?? proveCondition(agent, subject, condition, inputs);
      known.set(key, verdict);
      return verdict;
    }),
  );
}

const verdictsOn = cachedPerGraph(() => new Map<string, Verdict>());

function proveCondition(
  agent: Agent,
  subject: Subject,
  condition: GuaranteeCondition,
  inputs: Inputs,
): Verdict {
  if (subject.kind === 'say') {
    return watched('The model decides what it says.');
  }
  if (agent.stages.length > 0 && !firstStage(agent)) {
    return watched(`The agent has no ${agent.dialect.stageNoun} to start in.`);
  }
  const claim: Claim = { agent, subject, inputs, sitesIn: (at) => sitesIn(agent, at, subject) };
  const verdict = proveClaim(claim, condition);
  const hidden = subject.kind === 'call' ? agent.stages.filter((at) => isHidden(agent, at)) : [];
  if (verdict !== PROVED || hidden.length === 0) {
    return verdict;
  }
  const atWorst = (stage: Stage | undefined): readonly Site[] =>
    stage && hidden.includes(stage)
      ? [{ happens: 'choice', cause: undefined }]
      : claim.sitesIn(stage);
  return proveClaim({ ...claim, sitesIn: atWorst }, condition) === PROVED
    ? PROVED
    : watched('A part of the flow is not in the file, and may call the tool.');
}

function proveClaim(claim: Claim, condition: GuaranteeCondition): Verdict {
  const { agent, subject, inputs } = claim;
  switch (condition.kind) {
    case 'only-in':
    case 'never-in':
      return provePlace(claim, condition.stages, condition.kind === 'only-in');
    case 'only-after':
      return proveGuarded(claim, guardOfEarlier(agent, subject, condition.earlier));
    case 'needs':
      return weakestOf(
        condition.variables.map((name) =>
          proveGuarded(claim, guardOfVariable(agent, subject, name, inputs)),
        ),
      );
    case 'at-most':
      return condition.times === 0 ? provePlace(claim, [], true) : proveCount(claim, condition);
  }
}

function provePlace(claim: Claim, names: readonly string[], areAllowed: boolean): Verdict {
  const { agent, subject } = claim;
  const reason = whatCanHappen(agent, subject);
  if (isInSinglePrompt(claim)) {
    return areAllowed ? { status: 'broken', reason, route: [] } : PROVED;
  }
  const listed = new Set(names.flatMap((name) => stageNamed(agent, name) ?? []));
  // What happens in a component also happens in the stage that runs it.
  const isListed = ({ to: { stage, host } }: Step) =>
    listed.has(stage) || listed.has(host ?? stage);
  const isHit = (step: Step) => happensAt(claim, step) && isListed(step) !== areAllowed;
  return verdictOn(claim, { isHit }, (route) => {
    const last = route.at(-1);
    return subject.kind === 'visit'
      ? { reason, culprit: last }
      : { reason: `${reason} in ${quote(last?.to.stage.title ?? '')}` };
  });
}

/** Broken if the subject can come before any chance of the guard, and proved if only after a sure one. */
function proveGuarded(claim: Claim, { isSure, isPossible, atStart, lack, doubt }: Guard): Verdict {
  const { agent, subject } = claim;
  const reason = `${whatCanHappen(agent, subject)} ${lack}`;
  if (atStart === 'sure') {
    return PROVED;
  }
  if (isInSinglePrompt(claim)) {
    return atStart === 'possible' ? watched(doubt) : { status: 'broken', reason, route: [] };
  }
  const isHit = (step: Step) => happensAt(claim, step);
  if (!routeInGraph(agent, { isHit, isBarred: isSure })) {
    return PROVED;
  }
  const explain = (route: readonly Step[]) => ({
    reason,
    culprit: bypassIn(agent, route, isPossible),
  });
  const verdict = atStart ? PROVED : verdictOn(claim, { isHit, isBarred: isPossible }, explain);
  return verdict === PROVED ? watched(doubt) : verdict;
}

function proveCount(claim: Claim, { times }: { readonly times: number }): Verdict {
  const { agent, subject } = claim;
  const isHit = (step: Step) =>
    isVisit(step) && claim.sitesIn(step.to.stage).some(({ happens }) => happens === 'always');
  const verdict = verdictOn(claim, { isHit, hits: Math.min(times, MAX_REPEATS) + 1 }, (route) => ({
    reason: `${whatCanHappen(agent, subject)} more than ${counted(times, 'time')}`,
    culprit: route.at(-1),
  }));
  if (verdict.status === 'broken' && times > MAX_REPEATS) {
    return watched(`A call can get there more than ${MAX_REPEATS} times, and no more are tried.`);
  }
  // Hanging up is the last thing that happens in a call. A transfer may fail, and be tried again.
  const mayRepeatIn = (stage: Stage | undefined) =>
    claim.sitesIn(stage).some(({ happens, tool }) => happens === 'choice' && !hangsUp(tool));
  const mayRepeat =
    agent.stages.length === 0
      ? mayRepeatIn(undefined)
      : routeInGraph(agent, { isHit: ({ to }) => mayRepeatIn(to.stage) }) !== undefined;
  return mayRepeat
    ? weakestOf([verdict, watched('The model decides how often it calls a tool.')])
    : verdict;
}

function hangsUp(tool: Site['tool']): boolean {
  return tool?.effect.kind === 'end';
}

function verdictOn(
  { agent, inputs }: Claim,
  quest: Quest,
  explain: (route: readonly Step[]) => { reason: string; culprit?: Step },
): Verdict {
  const route = findRoute(agent, quest, inputs);
  if (route === 'none') {
    return PROVED;
  }
  if (route === 'unsure') {
    return watched('The graph has a route against it, but perhaps no call can take that.');
  }
  const { reason, culprit } = explain(route);
  return { status: 'broken', reason, route: route.map(legOf), culprit: culprit && legOf(culprit) };
}

function watched(reason: string): Verdict {
  return { status: 'watched', reason };
}

function isInSinglePrompt(claim: Claim): boolean {
  return claim.agent.stages.length === 0 && claim.sitesIn(undefined).length > 0;
}

/** A tool that is offered can be called after coming back too. */
function happensAt(claim: Claim, step: Step): boolean {
  return claim.sitesIn(step.to.stage).some(({ happens }) => isVisit(step) || happens === 'choice');
}

/**
 * The step by which a route that lacks the guard joins one that has it. Where none does, the
 * subject is in the wrong place.
 */
function bypassIn(
  agent: Agent,
  route: readonly Step[],
  isGuard: (step: Step) => boolean,
): Step | undefined {
  const unguarded = new Set(stepsBefore(agent, isGuard).map(({ to }) => to.stage));
  const onRoute = new Set(route.map(({ to }) => to.stage));
  const joinsGuarded = ({ to }: Step): boolean =>
    movesInto(agent, to.stage).some(({ from, exit }) => {
      const step: Step = { from: { stage: from }, via: 'exit', exit, to };
      return !onRoute.has(from) && (!unguarded.has(from) || isGuard(step));
    });
  return route.slice(1).findLast(joinsGuarded);
}
