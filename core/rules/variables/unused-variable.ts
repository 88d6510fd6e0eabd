import type { Agent } from '../../model/agent';
import { templatesOf } from '../../model/templates';
import { fileOrigins, isInput, settersOf } from '../../symbols/variables/origins';
import {
  backTickedIn,
  bracesIn,
  scriptsOf,
  templatesWithBraces,
} from '../../symbols/variables/uses';
import { quote } from '../../syntax/wording';
import type { GraphRule, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { placedSlips } from '../../symbols/variables/brace-slips';
import { bookingAgent } from './example-parts';
import { isUnderMisspelledKey } from './other-mistakes';
import { firstInEachStage, isGate } from './setters';
import { likelyTypoOf, rightSpelling } from './spelling';
import { usedNames } from './use-groups';

export const unusedVariable: GraphRule = {
  id: 'unused-variable',
  severity: 'hint',
  reason:
    'An edge or a tool collects this variable, and nothing in the file reads it. That is fine if ' +
    'a webhook or the analysis after the call does. A required boolean on an edge is taken to be ' +
    'a gate, and is not reported.',
  bad: bookingAgent('Find a table.'),
  good: bookingAgent('Find a table for {{guests}} people.'),

  checkGraph(context) {
    const { agent } = context;
    const unused = [...fileOrigins(agent).keys()].filter(
      (name) => !usedNames(agent).has(name) && settersOf(agent, name).length > 0,
    );
    if (unused.length === 0) {
      return [];
    }
    const meant = namesMeantOtherwise(context);
    const builtNames = namePatternsIn(agent);
    const readers = agent.listsGeneralTools
      ? 'something after the call'
      : 'a general tool or something after the call';
    const setters = unused
      .filter((name) => !meant.has(name) && !isUnderMisspelledKey(agent, name))
      .filter((name) => !builtNames.some((matches) => matches(name)))
      .flatMap((name) =>
        firstInEachStage(settersOf(agent, name).filter((setter) => !isGate(setter))),
      );
    // A shared tool sets the variable in several stages, and is one place in the file.
    return [...new Set(setters.map(({ name }) => name))].map((name) => ({
      span: nameSpan(name),
      message: `${quote(name.value)} is collected, but nothing in this file uses it. Use it in a prompt, or remove it unless ${readers} reads it.`,
    }));
  },
};

/** Each is tried on every unused name. */
const MAX_NAME_PATTERNS = 50;

/** Names in back-ticks, in code, in malformed braces, and those that a misspelled use is after. */
function namesMeantOtherwise({ agent, config }: RuleContext): Set<string | undefined> {
  return new Set([
    ...templatesOf(agent).flatMap(({ string }) => backTickedIn(string)),
    ...scriptsOf(agent).flatMap(({ string }) => wordsIn(string.value)),
    ...placedSlips(agent).flatMap(({ name }) => [name, ...wordsIn(name)]),
    ...[...usedNames(agent)]
      .filter((name) => !fileOrigins(agent).has(name) && !isInput(name, config.inputs))
      .map((name) => rightSpelling(agent, name, config.inputs) ?? likelyTypoOf(agent, name)),
  ]);
}

/** `{{greeting_{{language}}}}` may read any variable that starts with `greeting_`. */
function namePatternsIn(agent: Agent): ((name: string) => boolean)[] {
  const built = templatesWithBraces(agent).flatMap(({ string }) =>
    bracesIn(string).placeholders.filter(({ nested }) => nested.length > 0),
  );
  return [...new Set(built.map(({ name }) => name))].slice(0, MAX_NAME_PATTERNS).map((written) => {
    const prefix = written.slice(0, written.indexOf('{{'));
    const suffix = written.slice(written.lastIndexOf('}}') + '}}'.length);
    return (name) => name.startsWith(prefix) && name.endsWith(suffix);
  });
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
