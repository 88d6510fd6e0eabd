import { functionNameFor } from '../../compose/function-name';
import { describeOffer, offerTool, type OfferedTool } from '../../compose/offers';
import type { Fill } from '../../compose/fill';
import { isFlex } from '../../model/components';
import { HANG_UP_NAME, type NodeTool } from '../../model/node-tool';
import { endsCall } from '../../model/tool';
import { isRecord } from '../../syntax/json-node';
import type { CallEffect, ResolvedCall } from '../log/events';
import { callIdsIn, withUniqueId } from '../replies/call-ids';
import type { Place } from './exits';

/** The node's tool as the model is offered it. Nothing if there are no arguments to write. */
export function offerOfNode({ name, tool }: NodeTool, fill?: Fill): OfferedTool | undefined {
  const offer = tool && offerTool(tool, 'state', name);
  const offered = offer && describeOffer(offer, fill);
  const properties = offered?.parameters.properties;
  return isRecord(properties) && Object.keys(properties).length > 0 ? offered : undefined;
}

export function callWithoutArguments(place: Place, { name, tool }: NodeTool): ResolvedCall {
  const effect: CallEffect =
    tool?.effect.kind === 'extract'
      ? { kind: 'extract', variables: {} }
      : { kind: 'run', speaksAfter: true, handsOver: tool !== undefined && endsCall(tool) };
  return { ...callOf(place, name, effect), byNode: nodeTerms(place) };
}

export function hangUp(place: Place): ResolvedCall {
  return callOf(place, HANG_UP_NAME, { kind: 'end' });
}

export function nodeTerms({
  agent,
  stage,
}: Pick<Place, 'agent' | 'stage'>): ResolvedCall['byNode'] {
  const { work, component } = stage;
  return { waits: work.kind !== 'run' || work.waits || isFlex(agent, component) };
}

function callOf({ run }: Place, name: string, effect: CallEffect): ResolvedCall {
  const call = { id: '', name: functionNameFor(name), arguments: '{}' };
  return { call: withUniqueId(call, callIdsIn(run)), name, effect };
}
