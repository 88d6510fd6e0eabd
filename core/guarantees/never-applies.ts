import type { Agent } from '../model/agent';
import type { Guarantee } from '../model/guarantee';
import { firstStage, stageNamed } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import { quote, quoteList } from '../syntax/wording';
import { stepsBefore } from './search';
import { isHidden, sitesIn } from './sites';
import { titleFor } from './wording';

/** Says so if no call can get to where the guarantee would matter, so that it holds for nothing. */
export function whyNeverApplies(
  agent: Agent,
  { subject, conditions }: Guarantee,
): string | undefined {
  // To rule a thing out is to want just that.
  const rulesOut = conditions.some((each) => each.kind === 'at-most' && each.times === 0);
  if (rulesOut || !firstStage(agent)) {
    return undefined;
  }
  const reached = reachedStages(agent);
  const canHappen = [...reached].some(
    (stage) =>
      sitesIn(agent, stage, subject).length > 0 ||
      (subject.kind === 'call' && isHidden(agent, stage)),
  );
  if (subject.kind !== 'say' && !canHappen) {
    return subject.kind === 'visit'
      ? `No call can reach ${quote(titleFor(agent, subject.name))}`
      : `No ${agent.dialect.stageNoun} that a call can reach has ${quote(subject.name)}`;
  }
  const [only, ...others] = conditions;
  const names = only?.kind === 'never-in' && others.length === 0 ? only.stages : [];
  const stages = names.flatMap((name) => stageNamed(agent, name) ?? []);
  return stages.length > 0 && !stages.some((stage) => reached.has(stage))
    ? `No call can reach ${quoteList(stages.map(({ title }) => title))}`
    : undefined;
}

const reachedStages = cachedPer(
  (agent: Agent) => new Set(stepsBefore(agent).map(({ to }) => to.stage)),
);
