import { fingerprint } from '../../compose/function-name';
import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import { canonicalAgent, type CanonicalPart, type CanonicalState } from '../../dialects/canonical';
import { MASK, maskSecrets } from '../../dialects/secrets';
import type { JsonRecord } from '../../syntax/json-node';
import { settingLine } from './describe';
import { leavesOf, toSetting } from './settings';

const INDENT = '  ';

/**
 * An agent as plain lines, for tools that compare line by line. Agents that mean the same give the
 * same text. A file that is no sound agent gives its own text, so that a comparison never fails.
 */
export function readableText(file: AgentFile): string {
  const agent = soundAgentOf(file);
  if ('reason' in agent) {
    return `${agent.reason}\n\n${maskSecrets(file.tree.text, maskFor)}`;
  }
  const { prompt, startingState, settings, tools, states } = canonicalAgent(agent);
  const general = [
    ...(startingState === undefined ? [] : [`Starts in ${startingState}`]),
    ...settingLines(settings),
    ...promptLines(prompt),
    ...tools.flatMap((tool) => partLines('Tool', tool)),
  ];
  const byName = states.toSorted(
    (first, second) => Number(first.name > second.name) - Number(first.name < second.name),
  );
  const blocks = [block(`Agent (${agent.dialect.label})`, general), ...byName.map(stateLines)];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function stateLines({ name, prompt, settings, edges, tools }: CanonicalState): string[] {
  return block(`State ${name}`, [
    ...settingLines(settings),
    ...promptLines(prompt),
    ...edges.flatMap((edge) =>
      block(`Edge to ${edge.name}`, [
        ...settingLines(edge.settings),
        ...edge.values.flatMap((value) => partLines('Passes', value)),
      ]),
    ),
    ...tools.flatMap((tool) => partLines('Tool', tool)),
  ]);
}

function partLines(label: string, { name, settings }: CanonicalPart): string[] {
  return block(`${label} ${name}`, settingLines(settings));
}

function promptLines(prompt: string): string[] {
  return prompt === '' ? [] : block('Prompt', maskSecrets(prompt, maskFor).split('\n'));
}

function settingLines(settings: JsonRecord): string[] {
  return leavesOf(settings).flatMap((leaf) => {
    const [first = '', ...rest] = settingLine(toSetting(leaf, maskFor)).split('\n');
    return block(first, rest);
  });
}

function block(heading: string, lines: readonly string[]): string[] {
  return [heading.replaceAll('\n', '\\n'), ...lines.map((line) => line && INDENT + line)];
}

/** Three characters of a checksum show that a secret changed, and are too few to work it out. */
function maskFor(secret: string): string {
  return `${MASK}(${fingerprint(secret).slice(-3)})`;
}
