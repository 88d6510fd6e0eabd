import { setStart } from '../../edits/stages';
import type { Agent, Stage } from '../../model/agent';
import { stagesWithin } from '../../model/components';
import type { Component } from '../../model/stage';
import { firstStage, ownsItsId } from '../../model/stages';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { Fix, GraphRule, Report, RuleContext } from '../rule';
import { nameSpan, stagesKeySpan } from '../spans';
import { hasNamelessStage } from '../unknown-stage';

const MAX_CHOICES = 5;

export const missingStartingState: GraphRule = {
  id: 'missing-starting-state',
  severity: ({ requiresStartingState, kind }) => {
    if (kind === 'flow') {
      return 'warning';
    }
    return requiresStartingState ? 'error' : 'info';
  },
  reason:
    'Dialgem requires `starting_state` when there are states. In the Retell format a call then ' +
    'starts in the first state of the list, so reordering the states changes the start. Where a flow ' +
    'without `start_node_id` starts is not documented, and a component without one is skipped.',
  bad: { ...retellAgent({ name: 'welcome' }), starting_state: null },
  good: retellAgent({ name: 'welcome' }),

  checkGraph(context) {
    const { agent } = context;
    const first = firstStage(agent);
    const skipped = agent.components
      .filter(({ start }) => !start)
      .flatMap((each) => reportSkipped(agent, each));
    if (!first || !isAbsentOrNull(agent.startNode)) {
      return skipped;
    }
    const span = agent.startNode?.span ?? stagesKeySpan(agent);
    return [{ span, message: explain(agent, first), fixes: () => fixesFor(context) }, ...skipped];
  },
};

function explain({ dialect }: Agent, first: Stage): string {
  const key = quote(dialect.keys.start);
  const theFirst = `the first ${dialect.stageNoun}${first.key ? `, ${quote(first.title)}` : ''}`;
  if (dialect.kind === 'flow') {
    return `${key} is not set, so nothing says where calls start. Set it, for example to ${theFirst}.`;
  }
  return dialect.requiresStartingState
    ? `${dialect.label} refuses states without a ${key}. Set it, for example to ${theFirst}.`
    : `${key} is not set, so calls start in ${theFirst}. Set it, and the order of states no longer matters.`;
}

function reportSkipped(agent: Agent, component: Component): Report[] {
  const { label } = component;
  const key = quote(agent.dialect.keys.start);
  return label && stagesWithin(agent, component).length > 0
    ? [
        {
          span: nameSpan(label),
          message: `The component ${quote(label.value)} has no ${key}, so calls skip it. Set it.`,
        },
      ]
    : [];
}

function fixesFor(context: RuleContext): Fix[] {
  const { agent } = context;
  const { requiresStartingState, kind } = agent.dialect;
  // Writing down the start that is in force anyway leaves nothing to choose.
  const firstIsInForce = kind === 'states' && !requiresStartingState && !hasNamelessStage(agent);
  return stagesWithin(agent, undefined)
    .filter((stage) => stage.id !== '' && ownsItsId(agent, stage))
    .slice(0, MAX_CHOICES)
    .map(({ id, title }, index) => ({
      ...fixBy(context, `Start in ${quote(title)}`, setStart(agent, id)),
      isAutomatic: firstIsInForce && index === 0,
    }));
}
