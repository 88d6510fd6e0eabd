import { replacePart, replaceString } from '../../edits/change';
import { isSpokenAsWritten, templatesOf } from '../../model/templates';
import { fileOrigins, isInput, isPlatformVariable } from '../../symbols/variables/origins';
import { isBareOperand } from '../../symbols/variables/uses';
import { spanOfPart, type JsonString } from '../../syntax/json-string';
import { quote, shorten } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { Fix, GraphRule, Report, RuleContext } from '../rule';
import { placedSlips, type PlacedSlip } from '../../symbols/variables/brace-slips';
import { nameSpan } from '../spans';
import { bookingAgent } from './example-parts';
import { groupByStage, MAX_RELATED, usedNames, type Uses } from './use-groups';

export const malformedVariable: GraphRule = {
  id: 'malformed-variable',
  severity: 'warning',
  reason:
    'The platform fills `{{name}}` and nothing else. It has no conditions, filters or fallbacks ' +
    'such as `{{#if x}}` or `{{a || b}}`, and it leaves `{{name}` and `{name}` as they are. Single ' +
    'braces are reported around a known variable, one that the prompt calls a variable, and in what ' +
    'is spoken word for word. JSON samples and blanks for the model to fill are safe.',
  bad: bookingAgent('Find a table for {guests} people.'),
  good: bookingAgent('Find a table for {{guests}} people.'),

  checkGraph(context) {
    const slips = placedSlips(context.agent).filter((slip) => isMistake(context, slip));
    const reports = groupByStage(slips).map(({ uses }) => ({
      span: spanOfSlip(uses[0]),
      message: explain(uses[0]),
      related: uses
        .slice(1, 1 + MAX_RELATED)
        .map((slip) => ({ span: spanOfSlip(slip), message: 'Also here.' })),
      fixes: () => mend(context, uses),
    }));
    const bare = templatesOf(context.agent).filter(isBareOperand);
    return [...reports, ...bare.map(({ string }) => reportBareOperand(context, string))];
  },
};

function reportBareOperand(context: RuleContext, operand: JsonString): Report {
  const braced = `{{${operand.value}}}`;
  return {
    span: nameSpan(operand),
    severity: 'info',
    message: `${quote(operand.value)} has no braces. Real calls have read such an operand as the variable, but that is not documented. Write ${shorten(braced, 80)}.`,
    fixes: () => [fixBy(context, `Change to ${braced}`, replaceString(operand, braced))],
  };
}

function isMistake({ agent, config }: RuleContext, slip: PlacedSlip): boolean {
  const { name, kind, span, template } = slip;
  const isDefined = fileOrigins(agent).has(name) || isInput(name, config.inputs);
  if (kind === 'logic') {
    return !isDefined;
  }
  // A deployment script fills `${API_KEY}` before the platform sees it.
  if (template.string.value[span.start - 1] === '$' && name === name.toUpperCase()) {
    return false;
  }
  return (
    !slip.needsKnownName ||
    isSpokenAsWritten(template) ||
    isDefined ||
    isPlatformVariable(agent, name) ||
    usedNames(agent).has(name)
  );
}

function explain({ kind, name, span, template }: PlacedSlip): string {
  const written = quote(template.string.value.slice(span.start, span.end));
  const advice = `Write {{${shorten(name, 80)}}}.`;
  switch (kind) {
    case 'logic':
      return `${written} is template logic, which the platform does not run: it only fills plain {{names}}. Say the condition in words, or give the variable a default.`;
    case 'unclosed':
      return `${written} is not closed, so it is left as written. ${advice}`;
    case 'unopened':
      return `${written} lacks its opening braces, so it is left as written. ${advice}`;
    case 'single':
      return `${written} has single braces, so it is left as written. ${advice}`;
  }
}

function mend(context: RuleContext, slips: Uses<PlacedSlip>): Fix[] {
  const { kind, name } = slips[0];
  if (kind === 'logic') {
    return [];
  }
  const changes = slips.flatMap(({ template, span }) =>
    replacePart(template.string, span, `{{${name}}}`),
  );
  return [fixBy(context, `Change to {{${name}}}`, changes)];
}

function spanOfSlip({ template, span }: PlacedSlip) {
  return spanOfPart(template.string, span);
}
