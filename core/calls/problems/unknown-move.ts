import { stageById } from '../../model/stages';
import { describeLack, type Lack } from '../../runtime/transcripts/divergence';
import type { FollowedCall } from '../followed-call';
import { spanOfStage } from '../places';
import type { Problem } from '../problem';

/** The call used a stage, an edge or a tool that today's file lacks. */
export function unknownMoves({ agent, run, divergences }: FollowedCall): Problem[] {
  // A lost stage has no edges and no tools, which follows from its loss and is not said again.
  const causes = divergences.filter(
    ({ lack }) => lack.of === 'stage' || lack.from === undefined || stageById(agent, lack.from),
  );
  return causes.map(({ lack, event, turn }) => ({
    kind: 'unknown-move',
    cause: causeOf(lack),
    stage: lack.of === 'start' ? lack.to : lack.from,
    message: `The ${describeLack(agent, run, lack)}.`,
    span: spanOfStage(agent, lack.from),
    event,
    turn,
  }));
}

function causeOf(lack: Lack): string {
  const from = lack.of === 'stage' ? undefined : lack.from;
  return JSON.stringify([lack.of, from, lack.of === 'tool' ? lack.name : lack.to]);
}
