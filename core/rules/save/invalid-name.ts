import { whyInvalidName } from '../../model/names';
import { allTools } from '../../model/states';
import type { JsonString } from '../../syntax/json-string';
import { retellAgent } from '../example-parts';
import type { AgentRule, Report } from '../rule';
import { nameSpan } from '../spans';

export const invalidName: AgentRule = {
  id: 'invalid-name',
  severity: 'error',
  reason:
    'In Retell, the name of a state or a tool is 1 to 64 letters (a to z), digits, `_` and `-`. ' +
    'Dialgem takes any name that is not empty.',
  bad: retellAgent({ name: 'take booking' }),
  good: retellAgent({ name: 'take_booking' }),

  check({ agent }) {
    const report = (kind: 'state' | 'tool', name: JsonString | undefined): Report | [] => {
      const message = name && whyInvalidName(agent.dialect, kind, name.value);
      return name && message ? { span: nameSpan(name), message } : [];
    };
    return [
      ...agent.states.flatMap((state) => report('state', state.name)),
      ...allTools(agent).flatMap((tool) => report('tool', tool.name)),
    ];
  },
};
