import type { Guarantee } from '../../model/guarantee';
import { stageNamed } from '../../model/stages';
import { happeningsAlong } from '../../scenarios/happenings';
import { violationsAmong } from '../../scenarios/watch';
import type { FollowedCall } from '../followed-call';
import { spanOfStage, spanOfTool } from '../places';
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
function asFarAsLogged(guarantee: Guarantee, { log, run }: FollowedCall): Guarantee | undefined {
  if (!log.hasRoute) {
    const conditions = guarantee.conditions.filter(({ kind }) => kind === 'at-most');
    const canTell = guarantee.subject.kind === 'say' && conditions.length > 0;
    return canTell ? { ...guarantee, conditions } : undefined;
  }
  // The call ended with a value that no item shows being set, or the platform took the values out.
  const isInDoubt = (name: string): boolean =>
    !Object.hasOwn(run.variables, name) && (log.isScrubbed || Object.hasOwn(log.collected, name));
  const conditions = guarantee.conditions.map((condition) =>
    condition.kind === 'needs'
      ? { ...condition, variables: condition.variables.filter((name) => !isInDoubt(name)) }
      : condition,
  );
  return { ...guarantee, conditions };
}
