import { defaultOf } from '../../guarantees/guards';
import { prove } from '../../guarantees/prove';
import { routeInGraph, stepsBefore } from '../../guarantees/search';
import { sitesIn } from '../../guarantees/sites';
import type { Agent, Stage } from '../../model/agent';
import {
  withStageNames,
  type Guarantee,
  type GuaranteeCondition,
  type Subject,
} from '../../model/guarantee';
import { HANG_UP_NAME } from '../../model/node-tool';
import { stageNamed } from '../../model/stages';
import { endsCall, type Tool } from '../../model/tool';
import { fileOrigins } from '../../symbols/variables/origins';
import { toolsByTestName } from '../../testfiles/agent-names';

export interface Suggestion {
  readonly topic: 'ending' | 'effect';
  readonly guarantee: Guarantee;
}

/** What is proved today of how calls end and of the tools with effects, less what is guaranteed already. */
export function suggestGuarantees(agent: Agent, written: readonly Guarantee[]): Suggestion[] {
  const keysOf = (guarantee: Guarantee): string[] => {
    const idOf = (name: string) => stageNamed(agent, name)?.id ?? name;
    const { subject, conditions } = withStageNames(guarantee, idOf);
    return conditions.map((condition) =>
      JSON.stringify([subject, condition], (_, value: unknown) =>
        Array.isArray(value) && typeof value[0] === 'string' ? value.toSorted() : value,
      ),
    );
  };
  const known = new Set(written.flatMap(keysOf));
  const suggestions = [...toolsByTestName(agent)].flatMap(([name, tools]): Suggestion[] => {
    const isEnding = name === HANG_UP_NAME || tools.some(endsCall);
    const topic = isEnding ? 'ending' : 'effect';
    const truths = isEnding || tools.some(hasEffect) ? truthsAbout(agent, name, topic) : [];
    return truths.map((guarantee) => ({ topic, guarantee }));
  });
  return suggestions
    .filter(({ guarantee }) => !keysOf(guarantee).every((key) => known.has(key)))
    .sort((one, other) => Number(one.topic === 'effect') - Number(other.topic === 'effect'));
}

/** A file does not say what a request does, so only a GET is taken to change nothing. */
function hasEffect({ effect }: Tool): boolean {
  return effect.kind === 'request'
    ? effect.request.method.toUpperCase() !== 'GET'
    : effect.kind === 'platform';
}

function truthsAbout(agent: Agent, name: string, topic: Suggestion['topic']): Guarantee[] {
  const subject: Subject = { kind: 'call', name };
  const claim = (condition: GuaranteeCondition): Guarantee => ({
    name: undefined,
    subject,
    conditions: [condition],
  });
  const isProved = (condition: GuaranteeCondition): boolean =>
    prove(agent, claim(condition), undefined).status === 'proved';
  const isAt = (stage: Stage): boolean => sitesIn(agent, stage, subject).length > 0;
  const spell = ({ id, title }: Stage) => (stageNamed(agent, title)?.id === id ? title : id);

  const reached = [...new Set(stepsBefore(agent).map(({ to }) => to.stage))];
  const places = reached.filter(isAt);
  if (places.length === 0) {
    return [];
  }
  // What lies on every route lies on the shortest too. That a call starts at its start is no news.
  const way = routeInGraph(agent, { isHit: ({ to }) => isAt(to.stage) })?.slice(1, -1) ?? [];
  const earlier = [...new Set(way.map(({ to }) => to.stage))]
    .filter(isMilestone)
    .map((stage): GuaranteeCondition => ({
      kind: 'only-after',
      earlier: { kind: 'visit', name: spell(stage) },
    }));
  const variables = [...fileOrigins(agent).keys()].filter(
    (variable) => !defaultOf(agent, variable) && isProved({ kind: 'needs', variables: [variable] }),
  );
  const conditions: (GuaranteeCondition | false)[] = [
    places.length < reached.length && { kind: 'only-in', stages: places.map(spell) },
    ...earlier,
    variables.length > 0 && { kind: 'needs', variables },
    topic === 'effect' && { kind: 'at-most', times: 1 },
  ];
  return conditions.flatMap((each) => (each && isProved(each) ? claim(each) : []));
}

/** Other nodes only pass the call on, or note values, of which `needs` says more. */
function isMilestone({ work }: Stage): boolean {
  const isExtraction = work.kind === 'run' && work.tool?.effect.kind === 'extract';
  return work.kind !== 'branch' && work.kind !== 'end' && !isExtraction;
}
