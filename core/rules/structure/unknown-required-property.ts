import { replaceString } from '../../edits/change';
import { ownTools } from '../../model/stages';
import { objectAt, propertiesOf, stringsAt, valueAt, type JsonNode } from '../../syntax/json-node';
import { nearestName } from '../../syntax/nearest-name';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule, Report, RuleContext } from '../rule';
import { nameSpan } from '../spans';

const lookUp = (required: string) => ({
  general_tools: [
    {
      type: 'custom',
      name: 'find_booking',
      url: 'https://example.com/bookings',
      parameters: {
        type: 'object',
        properties: { last_name: { type: 'string' } },
        required: [required],
      },
    },
  ],
});

export const unknownRequiredProperty: StageRule = {
  id: 'unknown-required-property',
  severity: 'warning',
  reason:
    'A name in `required` that is not in `properties` requires nothing. The property that was ' +
    'meant stays optional, and the model may leave it out.',
  bad: lookUp('lastName'),
  good: lookUp('last_name'),

  checkStage(context, stage) {
    const owners = [...ownTools(context.agent, stage), ...(stage?.exits ?? [])];
    return owners.flatMap(({ parameters }) => checkSchema(parameters?.node, context));
  },
};

function checkSchema(schema: JsonNode | undefined, context: RuleContext): Report[] {
  if (schema?.kind !== 'object') {
    return [];
  }
  const properties = propertiesOf(valueAt(schema, 'properties'));
  const inner = [valueAt(schema, 'items'), ...properties.map((property) => property.value)];
  const reports = inner.flatMap((each) => checkSchema(each, context));
  if (!objectAt(schema, 'properties')) {
    return reports;
  }
  const required = stringsAt(schema, 'required');
  const optional = new Set(properties.map((property) => property.key.value));
  const unknown = required.filter((name) => !optional.has(name.value));
  required.forEach((name) => optional.delete(name.value));

  for (const name of unknown) {
    const nearest = nearestName(name.value, optional);
    const advice =
      nearest === undefined
        ? 'Add it there, or remove it here.'
        : `Did you mean ${quote(nearest)}?`;
    reports.push({
      span: nameSpan(name),
      message: `${quote(name.value)} is required but is not in "properties", so the model is never asked for it. ${advice}`,
      fixes: () =>
        nearest === undefined
          ? []
          : [fixBy(context, `Change to ${quote(nearest)}`, replaceString(name, nearest))],
    });
  }
  return reports;
}
