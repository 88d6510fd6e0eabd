import type { Agent } from '../../model/agent';
import { componentOf, goesByIds, stageOf, symbolNamed, toolsOf } from '../../symbols/identity';
import { isId, type AgentSymbol } from '../../symbols/symbol';
import { stageNamesIn, wholeNamesIn } from '../../symbols/whole-names';
import type { JsonString } from '../../syntax/json-string';
import { foldName } from '../../syntax/nearest-name';
import { overlaps, touches, type Span } from '../../syntax/span';
import type { TestFile } from '../../testfiles/test-file';
import { namesInTests } from '../../testfiles/test-names';
import { PLAIN_TEXT, safeStart } from '../output/markup';

export interface IdHint {
  /** After the id's closing quote. */
  readonly offset: number;
  readonly label: string;
}

interface Reference extends AgentSymbol {
  readonly string: JsonString;
}

const MAX_LABEL_LENGTH = 40;

/** The name of what each reference leads to, unless its id says as much. */
export function idHints(agent: Agent, visible: Span): IdHint[] {
  if (!goesByIds(agent)) {
    return [];
  }
  const inStages = agent.stages
    .filter(({ node }) => overlaps(node.span, visible))
    .flatMap((stage) => wholeNamesIn(agent, stage));
  // Outside the stages, only the starts refer to anything.
  const references = [...stageNamesIn(agent, undefined), ...inStages].filter(
    (each) => each.role === 'reference',
  );
  return hintsFor(agent, references, visible);
}

/** The same for the nodes that a test file names. */
export function idHintsInTests(file: TestFile, agent: Agent, visible: Span): IdHint[] {
  const references = namesInTests(file, agent)
    .filter(({ kind }) => kind === 'state')
    .map((name) => ({ ...symbolNamed(agent, name), string: name.string }));
  return hintsFor(agent, references, visible);
}

function hintsFor(agent: Agent, references: readonly Reference[], visible: Span): IdHint[] {
  return references
    .filter((each) => isId(each) && touches(visible, each.string.span.end))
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
