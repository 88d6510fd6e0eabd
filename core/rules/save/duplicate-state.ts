import { replaceString } from '../../edits/change';
import { unusedName } from '../../edits/new-names';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import { repeatsIn } from '../repeats';
import type { AgentRule } from '../rule';
import { nameSpan } from '../spans';

export const duplicateState: AgentRule = {
  id: 'duplicate-state',
  severity: 'error',
  ignoresPrompts: true,
  reason: 'Edges find states by name, so each name must be unique.',
  bad: retellAgent({ name: 'welcome' }, { name: 'welcome' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  check: (context) =>
    repeatsIn(context.agent.states, (state) => state.name)
      .filter(({ name }) => name.value !== '')
      .map(({ name, firstName }) => ({
        span: nameSpan(name),
        message: `There is already a state named ${quote(name.value)}. Rename or remove one of them.`,
        related: [{ span: nameSpan(firstName), message: 'The first state with this name.' }],
        fixes() {
          const newName = unusedName(context.agent, 'state', name.value);
          return [
            fixBy(context, `Rename this state to ${quote(newName)}`, replaceString(name, newName)),
          ];
        },
      })),
};
