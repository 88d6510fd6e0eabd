import { fingerprint } from '../../compose/function-name';
import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import { canonicalAgent } from '../../dialects/canonical/agent';
import { nameWithId } from '../../dialects/canonical/flow-names';
import type {
  CanonicalComponent,
  CanonicalEdge,
  CanonicalPart,
  CanonicalStage,
  Settings,
} from '../../dialects/canonical/parts';
import { MASK, maskSecrets } from '../../dialects/secrets';
import { quote } from '../../syntax/wording';
import { settingLine, TERMS } from './describe';
import { leavesOf, toSetting, type Leaf } from './settings';

const INDENT = '  ';
/** A string that would pass for a value of another type, or for a quoted string. */
const LIKE_JSON = /^(true|false|null|-?\d[\d.e+-]*|\[.*\]|\{(".*)?\}|".*")$/is;

/**
 * An agent as plain lines, for tools that compare line by line. Agents that mean the same give the
 * same text. A file that is no sound agent gives its own text, so that a comparison never fails.
 */
export function readableText(file: AgentFile): string {
  const agent = soundAgentOf(file);
  if ('reason' in agent) {
    return `${agent.reason}\n\n${maskSecrets(file.tree.text, maskFor)}`;
  }
  const canonical = canonicalAgent(agent, file.tree);
  const { dialect, wrapper, prompt, start, tools, stages, components } = canonical;
  const names = new Map<string, string | undefined>(
    stages.map(({ id, naming }) => [id, naming?.written]),
  );
  const named = (id: string): string => nameWithId(names.get(id), id);
  const around = wrapper ? settingLines(wrapper) : [];
  const general = [
    ...(start === undefined ? [] : [`Starts in ${named(start)}`]),
    ...settingLines(canonical),
    ...promptLines(prompt),
    ...tools.flatMap((tool) => partLines('Tool', tool)),
  ];
  const stagesWithin = (component: string | undefined): string[][] =>
    sortedBy(
      stages.filter((stage) => stage.component === component),
      ({ id }) => id,
    ).map((stage) =>
      block(`${TERMS[dialect.kind].stage} ${named(stage.id)}`, stageLines(stage, named)),
    );
  const blocks = [
    ...(around.length > 0 ? [block('Wrapper', around)] : []),
    block(`${dialect.kind === 'flow' ? 'Flow' : 'Agent'} (${dialect.label})`, general),
    ...stagesWithin(undefined),
    ...sortedBy(components, ({ component }) => component).flatMap((each) => [
      componentLines(each),
      ...stagesWithin(each.component),
    ]),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted(
    (first, second) => Number(keyOf(first) > keyOf(second)) - Number(keyOf(first) < keyOf(second)),
  );
}

function componentLines(component: CanonicalComponent): string[] {
  return partLines(
    'Component',
    component,
    component.tools.flatMap((tool) => partLines('Tool', tool)),
  );
}

function stageLines(stage: CanonicalStage, named: (id: string) => string): string[] {
  return [
    ...settingLines(stage),
    ...promptLines(stage.prompt),
    ...stage.edges.flatMap((edge) =>
      block(edgeHeading(edge, named), [
        ...settingLines(edge),
        ...edge.values.flatMap((value) => partLines('Passes', value)),
      ]),
    ),
    ...stage.tools.flatMap((tool) => partLines('Tool', tool)),
  ];
}

function edgeHeading(
  { exit, id, role, name }: CanonicalEdge,
  named: (id: string) => string,
): string {
  const way = exit !== undefined && name === '' ? undefined : `to ${named(name)}`;
  return ['Edge', role && quote(role), way, id && `[${id}]`].filter(Boolean).join(' ');
}

function partLines(noun: string, part: CanonicalPart, inner: readonly string[] = []): string[] {
  const { id, name } = part;
  return block(`${noun} ${id ? `${name} (${id})` : name}`, [...settingLines(part), ...inner]);
}

function promptLines(prompt: string): string[] {
  return prompt === '' ? [] : block('Prompt', linesOf(maskSecrets(prompt, maskFor)));
}

function settingLines(settings: Settings): string[] {
  return leavesOf(settings).flatMap((leaf) => {
    const [first = '', ...rest] = linesOf(unambiguousLine(leaf));
    return block(first, rest);
  });
}

/** Quotes tell `"1"` from `1`, and the key `a.b` from `b` inside `a`. */
function unambiguousLine(leaf: Leaf): string {
  const { text } = toSetting(leaf, maskFor);
  const needsQuotes = typeof leaf.value === 'string' && LIKE_JSON.test(text);
  return settingLine({
    key: leaf.path.map((key) => (/[.:"]/.test(key) ? JSON.stringify(key) : key)).join('.'),
    text: needsQuotes ? JSON.stringify(text) : text,
  });
}

/** A carriage return inside a value is part of it, and must not pass for a line end. */
function linesOf(text: string): string[] {
  return text.replaceAll('\r', '␍').split('\n');
}

function block(heading: string, lines: readonly string[]): string[] {
  return [heading.replaceAll('\n', '\\n'), ...lines.map((line) => line && INDENT + line)];
}

/** Three characters of a checksum show that a secret changed, and are too few to work it out. */
function maskFor(secret: string): string {
  return `${MASK}(${fingerprint(secret).slice(-3)})`;
}
