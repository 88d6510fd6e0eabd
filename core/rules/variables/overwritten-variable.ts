import type { Agent } from '../../model/agent';
import { parameterOn } from '../../symbols/variables/effects';
import { passedOnTheWay } from '../../symbols/variables/propagation';
import { fileOrigins, type ExitOrigin } from '../../symbols/variables/origins';
import { earlierSetter } from '../../symbols/variables/routes';
import type { JsonRecord } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { GraphRule, Report } from '../rule';
import { nameSpan } from '../spans';
import { describeExit } from './describe';
import { edgeWithGuests, USES_GUESTS } from './example-parts';
import { firstInEachStage, isGate } from './setters';

const leavingBookingBy = (edge: JsonRecord) =>
  retellAgent(
    { name: 'welcome', edges: [edgeWithGuests('booking')] },
    { ...USES_GUESTS, edges: [edge] },
    { name: 'deposit' },
  );

export const overwrittenVariable: GraphRule = {
  id: 'overwritten-variable',
  only: 'states',
  severity: 'hint',
  reason:
    'A variable lasts for the rest of the call, so the second of two edges along one route ' +
    'replaces what the first collected. Tools that set it too, and edges that meet only when the ' +
    'caller goes back, are taken to be on purpose.',
  bad: leavingBookingBy(edgeWithGuests('deposit')),
  good: leavingBookingBy(edgeTo('deposit')),

  checkGraph({ agent }) {
    return [...fileOrigins(agent)].flatMap(([name, origins]) => {
      const onEdges = origins.filter((origin) => origin.kind === 'edge');
      if (onEdges.length < 2) {
        return [];
      }
      return firstInEachStage(onEdges.filter((origin) => !isGate(origin)))
        .filter(({ stage }) => passedOnTheWay(agent)(stage, name))
        .map((origin) => report(agent, origin));
    });
  },
};

function report(agent: Agent, { name, stage }: ExitOrigin): Report {
  const earlier = earlierSetter(agent, name.value, stage);
  const parameter = earlier && parameterOn(earlier.exit, name.value);
  const where = earlier ? describeExit(earlier.from, earlier.exit) : 'an earlier edge';
  return {
    span: nameSpan(name),
    message: `This replaces the ${quote(name.value)} that ${where} collected. Variables last for the whole call: remove this one, or give it its own name if both values matter.`,
    related: parameter && [{ span: nameSpan(parameter.name), message: 'Collected here first.' }],
  };
}
