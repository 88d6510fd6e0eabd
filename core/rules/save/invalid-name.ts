import { replaceString, type Change } from '../../edits/change';
import { unusedName, validNameFor } from '../../edits/new-names';
import { whyInvalidName } from '../../model/names';
import { allTools } from '../../model/stages';
import { occurrencesIn } from '../../symbols/occurrences';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule, Fix, Report, RuleContext } from '../rule';
import { nameSpan } from '../spans';

export const invalidName: GraphRule = {
  id: 'invalid-name',
  severity: ({ kind }) => (kind === 'flow' ? 'warning' : 'error'),
  reason:
    'In Retell, the name of a state or a tool is 1 to 64 letters (a to z), digits, `_` and `-`. ' +
    'Dialgem takes any name that is not empty. A node may have any name.',
  bad: retellAgent({ name: 'take booking' }),
  good: retellAgent({ name: 'take_booking' }),

  checkGraph(context) {
    const { agent } = context;
    const report = (kind: 'state' | 'tool', name: JsonString | undefined): Report | [] => {
      const message = name && whyInvalidName(agent.dialect, kind, name.value);
      return name && message
        ? { span: nameSpan(name), message, fixes: () => fixesFor(context, kind, name) }
        : [];
    };
    return [
      ...(agent.dialect.kind === 'flow' ? [] : agent.stages).flatMap((stage) =>
        report('state', stage.label),
      ),
      ...allTools(agent).flatMap((tool) => report('tool', tool.name)),
    ];
  },
};

function fixesFor(context: RuleContext, kind: 'state' | 'tool', name: JsonString): Fix[] {
  const validName = validNameFor(name.value);
  if (!validName) {
    return [];
  }
  const newName = unusedName(context.agent, kind, validName);
  const elsewhere = occurrencesIn(context.agent)
    .filter((each) => each.kind === kind && each.name === name.value)
    .filter((each) => each.role !== 'definition' && !each.isDoubtful)
    .map(({ span }): Change => ({ kind: 'text', span, text: newName }));
  return [
    fixBy(context, `Rename to ${quote(newName)}`, [...replaceString(name, newName), ...elsewhere]),
  ];
}
