import { quote } from '../../syntax/wording';
import type { StageRule } from '../rule';
import { flowOf, GOODBYE, promptEdge, speaking } from './example-parts';

const instructed = (text: string) =>
  flowOf(
    speaking('booking', {
      instruction: { type: 'prompt', text },
      edges: [promptEdge('edge-1', 'The table is booked.', 'goodbye')],
    }),
    GOODBYE,
  );

export const emptyInstruction: StageRule = {
  id: 'empty-instruction',
  only: 'flow',
  severity: 'warning',
  reason:
    'A speaking node with an empty prompt leaves the model to make up what it says. An empty ' +
    'static text, which only waits, and an empty line for a tool to say are not reported.',
  bad: instructed(''),
  good: instructed('Take a booking.'),

  checkStage(_context, stage) {
    const prompt =
      stage?.work.kind === 'talk' && stage.speech === 'worded' ? stage.prompt : undefined;
    if (!stage || prompt?.value.trim() !== '') {
      return [];
    }
    const message = `${quote(stage.title)} has no instruction, so the model has to guess what to do here. Write one.`;
    return [{ span: prompt.span, message }];
  },
};
