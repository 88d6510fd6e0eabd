import { stagesIn, type Guarantee, type GuaranteeCondition } from '../../model/guarantee';
import { stageNamed } from '../../model/stages';
import { happeningsAlong } from '../../scenarios/happenings';
import { violationsAmong } from '../../scenarios/watch';
import type { FollowedCall } from '../followed-call';
import { spanOfStage, spanOfTool, toolAt } from '../places';
import type { Problem } from '../problem';

/** The call went against a guarantee of the agent's test files. */
export function brokenGuarantees(call: FollowedCall, guarantees: readonly Guarantee[]): Problem[] {
  const { agent, log, run, events, steps } = call;
  const judged = guarantees.flatMap((guarantee) => asFarAsLogged(guarantee, call) ?? []);
  const happenings = judged.length > 0 ? happeningsAlong(agent, events, steps) : [];
  return violationsAmong(agent, judged, happenings).map(({ guarantee, message, event, turn }) => {
    const { kind, name } = guarantee.subject;
    const at = run.entries.find((entry) => entry.event === event)?.state ?? run.route[0];
    const here = kind === 'visit' ? stageNamed(agent, name)?.id : at;
    const stage = log.hasRoute ? here : undefined;
    const span = kind === 'call' ? spanOfTool(agent, stage, name) : spanOfStage(agent, stage);
    return { kind: 'broken-guarantee', cause: message, stage, message, span, event, turn };
  });
}

/** The guarantee, less what this log cannot tell. Nothing if that is all of it. */
function asFarAsLogged(guarantee: Guarantee, call: FollowedCall): Guarantee | undefined {
  const { log, run } = call;
  if (!log.hasRoute) {
    const conditions = guarantee.conditions.filter(({ kind }) => kind === 'at-most');
    const canTell = guarantee.subject.kind === 'say' && conditions.length > 0;
    return canTell ? { ...guarantee, conditions } : undefined;
  }
  // The call ended with a value that no item shows being set, or the platform took the values out.
  const isInDoubt = (name: string): boolean =>
    !Object.hasOwn(run.variables, name) && (log.isScrubbed || Object.hasOwn(log.collected, name));
  const conditions = guarantee.conditions
    .filter((condition) => canJudge(call, condition))
    .map((condition) =>
      condition.kind === 'needs'
        ? { ...condition, variables: condition.variables.filter((name) => !isInDoubt(name)) }
        : condition,
    );
  return { ...guarantee, conditions };
}

/** A lost tool may be one of today's under its old name, and one in a lost stage may have set anything. */
function canJudge({ agent, divergences }: FollowedCall, condition: GuaranteeCondition): boolean {
  const lost = divergences.flatMap(({ lack }) => (lack.of === 'tool' ? lack : []));
  if (condition.kind === 'needs') {
    return lost.length === 0;
  }
  if (condition.kind === 'only-after' && condition.earlier.kind === 'call') {
    return lost.every(({ from, name }) => toolAt(agent, from, name));
  }
  // A stage that is asked for under a name which the file has lost could never be found.
  return (
    condition.kind === 'never-in' || stagesIn(condition).every((name) => stageNamed(agent, name))
  );
}
