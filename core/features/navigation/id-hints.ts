import type { Agent } from '../../model/agent';
import { componentOf, goesByIds, stageOf, toolsOf } from '../../symbols/identity';
import { isId, type AgentSymbol } from '../../symbols/symbol';
import { wholeNamesIn } from '../../symbols/whole-names';
import { foldName } from '../../syntax/nearest-name';
import { overlaps, touches, type Span } from '../../syntax/span';
import { PLAIN_TEXT, safeStart } from '../output/markup';

export interface IdHint {
  /** After the id's closing quote. */
  readonly offset: number;
  readonly label: string;
}

const MAX_LABEL_LENGTH = 40;

/** The name of what each reference leads to, unless its id says as much. */
export function idHints(agent: Agent, visible: Span): IdHint[] {
  if (!goesByIds(agent)) {
    return [];
  }
  return [undefined, ...agent.stages.filter(({ node }) => overlaps(node.span, visible))]
    .flatMap((stage) => wholeNamesIn(agent, stage))
    .filter((each) => each.role === 'reference' && isId(each))
    .filter(({ string }) => touches(visible, string.span.end))
    .flatMap((reference) => {
      const name = nameBehind(agent, reference);
      const label = PLAIN_TEXT.text(safeStart(name ?? '', MAX_LABEL_LENGTH));
      const saysMore = name && label && foldName(name) !== foldName(reference.name);
      return saysMore ? { offset: reference.string.span.end, label } : [];
    })
    .sort((first, second) => first.offset - second.offset);
}

function nameBehind(agent: Agent, id: AgentSymbol): string | undefined {
  return (
    stageOf(agent, id)?.title ??
    toolsOf(agent, id)[0]?.name?.value ??
    componentOf(agent, id)?.label?.value
  );
}
