import { compose } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { stateNamed } from '../model/states';
import type { Span } from '../syntax/span';
import type { Entry } from './run';

/** Where today's file has the edge, tool, opening or state behind an entry, if it still does. */
export function sourceOf(agent: Agent, entry: Entry): Span | undefined {
  const state = stateNamed(agent, entry.state);
  if (entry.kind === 'move' || entry.kind === 'tool') {
    return compose(agent, state).tools.find((tool) => tool.name === entry.name)?.source;
  }
  const isOpening = entry.kind === 'agent' && entry.source === 'opening';
  return isOpening ? agent.opening.message?.span : state?.name?.span;
}
