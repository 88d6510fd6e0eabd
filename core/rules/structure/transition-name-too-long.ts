import { MAX_FUNCTION_NAME_LENGTH } from '../../compose/function-name';
import { whyInvalidName } from '../../model/names';
import { movesInto } from '../../model/routes';
import { TRANSITION_PREFIX } from '../../model/stages';
import { edgeTo, retellAgent } from '../example-parts';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';

const MAX_LENGTH = MAX_FUNCTION_NAME_LENGTH - TRANSITION_PREFIX.length;

const leadingTo = (name: string) =>
  retellAgent({ name: 'welcome', edges: [edgeTo(name)] }, { name });

export const transitionNameTooLong: GraphRule = {
  id: 'transition-name-too-long',
  only: 'states',
  severity: 'warning',
  reason:
    'An edge becomes a tool named `transition_to_<state>`, and OpenAI refuses a tool name of more ' +
    'than 64 characters. That leaves 50 for the state. What the platforms do then is not documented.',
  bad: leadingTo('ask_for_the_day_the_time_and_the_size_of_their_party'),
  good: leadingTo('booking'),

  checkGraph: ({ agent }) =>
    agent.stages.flatMap((stage) => {
      const name = stage.title;
      const isHarmless = name.length <= MAX_LENGTH || movesInto(agent, stage).length === 0;
      if (isHarmless || whyInvalidName(agent.dialect, 'state', name)) {
        return [];
      }
      const message =
        `This name has ${name.length} characters, so its "${TRANSITION_PREFIX}…" tool is over the ` +
        `${MAX_FUNCTION_NAME_LENGTH} that models accept. Rename the state to ${MAX_LENGTH} or fewer.`;
      return { span: stageSpan(stage), message };
    }),
};
