import { quote } from '../../syntax/wording';
import type { FollowedCall } from '../followed-call';
import { exitBetween, spanOfTool, toolAt } from '../places';
import type { Problem } from '../problem';

/** The model left out an argument that today's file requires. The platform lets that through. */
export function missingArguments({ agent, run, steps }: FollowedCall): Problem[] {
  return run.entries.flatMap((entry) => {
    if (entry.kind !== 'notice' || entry.notice.about !== 'missing-arguments') {
      return [];
    }
    const { state, event, turn, notice } = entry;
    const made = steps[event]?.entries.find(({ kind }) => kind === 'move');
    const owner =
      made?.kind === 'move'
        ? exitBetween(agent, state, made.to)
        : toolAt(agent, state, notice.tool);
    return notice.names.map((name): Problem => {
      const parameter = owner?.parameters?.properties.find((each) => each.name.value === name);
      const span = parameter?.name.span ?? spanOfTool(agent, state, notice.tool);
      return {
        kind: 'missing-argument',
        cause: JSON.stringify([notice.tool, name, span.start]),
        stage: state,
        message: `The model called ${quote(notice.tool)} without the required ${quote(name)}.`,
        span,
        event,
        turn,
      };
    });
  });
}
