import { replaceString } from '../../edits/change';
import { unusedName } from '../../edits/new-names';
import type { Agent } from '../../model/agent';
import { stagesWithin } from '../../model/components';
import { whyInvalidName } from '../../model/names';
import { stageNamed } from '../../model/stages';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { asGuess, fixBy } from '../fixes';
import { repeatsIn } from '../repeats';
import type { GraphRule, Fix, Report, RuleContext } from '../rule';
import { nameSpan } from '../spans';

const MAX_LOST_NAMES = 3;

export const duplicateState: GraphRule = {
  id: 'duplicate-state',
  severity: 'error',
  reason:
    'Edges find states by name and nodes by id, so each must be unique. The file does not tell which of them ' +
    'the edges mean, so each is marked.',
  bad: retellAgent({ name: 'welcome' }, { name: 'welcome' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkGraph(context) {
    const repeats = [undefined, ...context.agent.components].flatMap((scope) =>
      repeatsIn(stagesWithin(context.agent, scope), (stage) => stage.key),
    );
    const namesakes = new Map<JsonString, JsonString>();
    for (const { name, firstName } of repeats.filter(({ name }) => name.value !== '')) {
      namesakes.set(firstName, namesakes.get(firstName) ?? name);
      namesakes.set(name, firstName);
    }
    return [...namesakes].map(([name, other]) => report(context, name, other));
  },
};

function report(context: RuleContext, name: JsonString, other: JsonString): Report {
  const { kind, stageNoun } = context.agent.dialect;
  const clash = kind === 'flow' ? 'Another node also has the id' : 'Another state is also named';
  return {
    span: nameSpan(name),
    message: `${clash} ${quote(name.value)}. Rename or remove the one that edges to ${quote(name.value)} do not mean.`,
    related: [{ span: nameSpan(other), message: `The other ${stageNoun}.` }],
    fixes: () => fixesFor(context, name),
  };
}

function fixesFor(context: RuleContext, name: JsonString): Fix[] {
  const { agent } = context;
  // Nobody renames a node by its id, and taking a lost one could give it an edge to itself.
  const lost = agent.dialect.kind === 'flow' ? [] : lostNames(agent);
  const newNames = [...lost, unusedName(agent, 'state', name.value)];
  return newNames.map((newName) =>
    asGuess(
      fixBy(
        context,
        `Rename this ${agent.dialect.stageNoun} to ${quote(newName)}`,
        replaceString(name, newName),
      ),
    ),
  );
}

/** A state that was renamed by hand leaves its old name behind wherever it was referred to. */
function lostNames(agent: Agent): string[] {
  const destinations = agent.stages.flatMap((stage) => stage.exits.map((exit) => exit.destination));
  const names = [agent.start, ...destinations]
    .flatMap((reference) => reference?.value ?? [])
    .filter((name) => !stageNamed(agent, name) && !whyInvalidName(agent.dialect, 'state', name));
  return [...new Set(names)].slice(0, MAX_LOST_NAMES);
}
