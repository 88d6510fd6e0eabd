import type { Agent } from '../../model/agent';
import { sharedToolsOf } from '../../model/stages';
import { variablesSetBy, type Tool } from '../../model/tool';
import type { JsonString } from '../../syntax/json-string';
import {
  described,
  excerpt,
  nameList,
  paragraphs,
  safeStart,
  section,
  type Markup,
} from '../output/markup';

/** A parameter, or a variable that the tool extracts. */
interface Argument {
  readonly name: JsonString;
  readonly type: string | undefined;
  readonly description: JsonString | undefined;
  readonly isRequired: boolean;
}

export function toolHover(agent: Agent, tool: Tool, markup: Markup): string {
  const title = [
    `${markup.strong('Tool')} ${markup.code(tool.name?.value ?? '')}`,
    tool.type !== tool.name?.value && markup.text(safeStart(tool.type ?? '')),
    whereOffered(agent, tool, markup),
  ];
  return paragraphs(title.filter(Boolean).join(' · '), describeTool(tool, markup));
}

function whereOffered(agent: Agent, tool: Tool, markup: Markup): string {
  const titles = agent.stages
    .filter((stage) => stage.tools.includes(tool) || sharedToolsOf(agent, stage).includes(tool))
    .map(({ title }) => title);
  if (titles.length > 0) {
    return `in ${nameList(titles, markup)}`;
  }
  return agent.sharedTools.includes(tool) ? 'in no node' : 'general';
}

/** What the tool does, takes and sets. Headers and query values are left out: they hold keys. */
export function describeTool(tool: Tool, markup: Markup): string {
  const { effect, parameters } = tool;
  const taken = effect.kind === 'extract' ? effect.variables : (parameters?.properties ?? []);
  const stored = variablesSetBy(tool).map((name) => name.value);
  return paragraphs(
    excerpt(tool.description?.value, markup),
    describeEffect(tool, markup),
    section<Argument>('Takes', taken, (argument) => argumentLine(argument, markup), markup),
    stored.length > 0 ? `${markup.strong('Sets:')} ${nameList(stored, markup)}` : undefined,
  );
}

function describeEffect({ effect }: Tool, markup: Markup): string | undefined {
  switch (effect.kind) {
    case 'request': {
      const { method, url } = effect.request;
      return url && `Calls ${markup.code(`${method} ${safeStart(url.value)}`)}`;
    }
    case 'extract':
      return 'Stores what the model fills in as variables.';
    case 'end':
      return 'Ends the call.';
    case 'hand-over':
      return "Hands the call over, which ends this agent's part.";
    case 'code':
      return 'Runs a script on the platform.';
    case 'platform':
      return undefined;
  }
}

function argumentLine({ name, type, description, isRequired }: Argument, markup: Markup): string {
  const traits = [markup.text(safeStart(type ?? '')), isRequired ? 'required' : 'optional'];
  const lead = `${markup.code(name.value)} (${traits.filter(Boolean).join(', ')})`;
  return described(lead, description?.value, markup);
}
