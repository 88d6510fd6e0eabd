import type { Agent, Stage } from '../../model/agent';
import { stageNamed } from '../../model/stages';
import { SYSTEM_VARIABLES } from '../../model/system-variables';
import { settersOf, type Inputs } from '../../symbols/variables/origins';
import { contentSpan, escapeContent } from '../../syntax/json-string';
import { touches, type Span } from '../../syntax/span';
import { applyEdits } from '../../syntax/text-edit';
import { toolsByTestName } from '../../testfiles/agent-names';
import { readTestFile } from '../../testfiles/read-test-file';
import type { TestFile } from '../../testfiles/test-file';
import { testNameAt, type TestName } from '../../testfiles/test-names';
import type { Completion, CompletionOptions } from '../completion/complete';
import type { Proposal } from '../completion/proposal';
import { excerpt, type Markup } from '../output/markup';
import { knownNames } from './known-names';

interface Slot {
  readonly target: TestName;
  readonly span: Span;
  readonly needsQuotes: boolean;
}

interface Choice extends Omit<Proposal, 'edit'> {
  /** What is written, if that is not the label. */
  readonly id?: string;
}

const MAX_WORD_LENGTH = 128;

/** The agent's states, tools or variables, wherever a test file takes one. */
export function completeInTest(
  file: TestFile,
  agent: Agent,
  offset: number,
  { occasion, inputs, markup }: CompletionOptions,
): Completion {
  // After `{`, Enter must start a new line, and not accept a name.
  const isAfterBrace = occasion === 'typing' && file.tree.text[offset - 1] === '{';
  const slot = isAfterBrace ? undefined : slotAt(file, agent, offset);
  if (!slot) {
    return { proposals: [], isIncomplete: false };
  }
  const spell = slot.needsQuotes ? JSON.stringify : escapeContent;
  const proposals = choicesFor(slot.target, agent, inputs, markup).map(({ id, ...choice }) => {
    const { label } = choice;
    const filterText = spell(id === undefined ? label : `${label} ${id}`);
    return { ...choice, filterText, edit: { span: slot.span, text: spell(id ?? label) } };
  });
  return { proposals, isIncomplete: false };
}

function slotAt(file: TestFile, agent: Agent, offset: number): Slot | undefined {
  const target = testNameAt(file, agent, offset);
  if (!target) {
    return emptySlotAt(file, agent, offset);
  }
  const [whole, content] = [target.string.span, contentSpan(target.string)];
  if (!touches(content, offset)) {
    return undefined;
  }
  // A string that is not closed yet runs to the end of its line, over whatever follows.
  return content.end < whole.end
    ? { target, span: content, needsQuotes: false }
    : { target, span: { start: whole.start, end: offset }, needsQuotes: true };
}

/** Where no quote is typed yet, the reader is asked what a string there would be. */
function emptySlotAt({ tree }: TestFile, agent: Agent, offset: number): Slot | undefined {
  const before = tree.text.slice(Math.max(0, offset - MAX_WORD_LENGTH), offset);
  const span = { start: offset - (/[\w-]*$/.exec(before)?.[0].length ?? 0), end: offset };
  const probe = readTestFile(applyEdits(tree.text, [{ span, text: '""' }]));
  const target = testNameAt(probe, agent, span.start + 1);
  return target?.string.span.start === span.start ? { target, span, needsQuotes: true } : undefined;
}

function choicesFor(
  { kind, place, isMock }: TestName,
  agent: Agent,
  inputs: Inputs,
  markup: Markup,
): Choice[] {
  const known = knownNames(agent, inputs);
  if (kind === 'variable') {
    return variablesFor(place, agent, [...known.variable]);
  }
  const stages = [...known.state].flatMap((id) => stageNamed(agent, id) ?? []);
  if (kind === 'state' && !isMock) {
    return stages.map((stage) => stageChoice(stage, markup));
  }
  // Hanging up has no result to mock.
  const usable = [...toolsByTestName(agent)].filter(([, tools]) => !isMock || tools.length > 0);
  const tools = usable.map(([label, [tool]]): Choice => ({
    label,
    kind: 'tool',
    documentation: excerpt(tool?.description?.value, markup),
  }));
  const mockable = isMock ? stages.filter(isMockedById) : [];
  return [...tools, ...mockable.map((stage) => stageChoice(stage, markup))];
}

/** Several nodes of one type share a tool's name. A code node's is its own. */
function isMockedById({ work, title }: Stage): boolean {
  const tool = work.kind === 'run' && work.toolName !== title ? work.tool : undefined;
  return tool !== undefined && tool.effect.kind !== 'extract';
}

function stageChoice({ id, title, prompt }: Stage, markup: Markup): Choice {
  const documentation = excerpt(prompt?.value, markup);
  return { label: title, kind: 'state', documentation, ...(title !== id && { id, detail: id }) };
}

/** A call is mostly given what it does not set, and expected to hold what it does. */
function variablesFor(place: TestName['place'], agent: Agent, names: readonly string[]): Choice[] {
  const choices = (labels: readonly string[], detail: string): Choice[] =>
    labels.map((label) => ({ label, kind: 'variable', detail }));
  const isSetInCall = (name: string): boolean => settersOf(agent, name).length > 0;
  const set = choices(names.filter(isSetInCall), 'set during the call');
  const given = choices(
    names.filter((name) => !isSetInCall(name)),
    'given at the start',
  );
  const system = [...SYSTEM_VARIABLES.keys()]
    .filter((label) => !names.includes(label))
    .map((label): Choice => ({ label, kind: 'system', detail: 'system' }));
  return place === 'setup' ? [...given, ...set, ...system] : [...set, ...given, ...system];
}
