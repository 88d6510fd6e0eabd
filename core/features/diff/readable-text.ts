import { fingerprint } from '../../compose/function-name';
import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import {
  canonicalAgent,
  type CanonicalPart,
  type CanonicalState,
  type Settings,
} from '../../dialects/canonical';
import { MASK, maskSecrets } from '../../dialects/secrets';
import { settingLine } from './describe';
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
  const { platform, wrapper, prompt, startingState, tools, states } = canonical;
  const around = wrapper ? settingLines(wrapper) : [];
  const general = [
    ...(startingState === undefined ? [] : [`Starts in ${startingState}`]),
    ...settingLines(canonical),
    ...promptLines(prompt),
    ...tools.flatMap((tool) => partLines('Tool', tool)),
  ];
  const byName = states.toSorted(
    (first, second) => Number(first.name > second.name) - Number(first.name < second.name),
  );
  const blocks = [
    ...(around.length > 0 ? [block('Wrapper', around)] : []),
    block(`Agent (${platform})`, general),
    ...byName.map(stateLines),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function stateLines(state: CanonicalState): string[] {
  const { name, prompt, edges, tools } = state;
  return block(`State ${name}`, [
    ...settingLines(state),
    ...promptLines(prompt),
    ...edges.flatMap((edge) =>
      block(`Edge to ${edge.name}`, [
        ...settingLines(edge),
        ...edge.values.flatMap((value) => partLines('Passes', value)),
      ]),
    ),
    ...tools.flatMap((tool) => partLines('Tool', tool)),
  ]);
}

function partLines(label: string, part: CanonicalPart): string[] {
  return block(`${label} ${part.name}`, settingLines(part));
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
