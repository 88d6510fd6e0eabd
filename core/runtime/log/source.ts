import { compose } from '../../compose/model-view';
import type { Agent } from '../../model/agent';
import { stageNamed, transitionName } from '../../model/stages';
import type { Span } from '../../syntax/span';
import { catchUp } from './file-changes';
import type { Entry, Run } from './run';
import { step } from './step';

/** Where today's file has the edge, tool, opening or state behind an entry, if it still does. */
export function sourceOf(agent: Agent, entry: Entry, run: Run): Span | undefined {
  const todaysName = renamesSince(entry, catchUp(run, agent).reduce(step, run));
  const stage = stageNamed(agent, entry.state && todaysName(entry.state));
  if (entry.kind === 'move' || entry.kind === 'tool') {
    const name = entry.kind === 'move' ? transitionName(todaysName(entry.to)) : entry.name;
    return compose(agent, stage).tools.find((tool) => tool.name === name)?.source;
  }
  const isOpening = entry.kind === 'agent' && entry.source === 'opening';
  return isOpening ? agent.opening.message?.span : stage?.label?.span;
}

function renamesSince({ event }: Entry, { entries }: Run): (state: string) => string {
  const renames = entries.flatMap((later) =>
    later.event > event && later.kind === 'notice' && later.notice.about === 'file-changed'
      ? later.notice.renamed
      : [],
  );
  return (state) => renames.reduce((name, { from, to }) => (name === from ? to : name), state);
}
