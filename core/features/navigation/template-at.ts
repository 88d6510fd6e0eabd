import type { Agent } from '../../model/agent';
import { sharedToolsOf } from '../../model/stages';
import { templatesOf, type Template } from '../../model/templates';
import type { Place } from '../../symbols/variables/standing';
import { contentSpan } from '../../syntax/json-string';
import { touches } from '../../syntax/span';

/** The template between whose quotes the cursor is. */
export function templateAt(agent: Agent, offset: number): Template | undefined {
  return templatesOf(agent).find(
    ({ string }) => touches(string.span, offset) && touches(contentSpan(string), offset),
  );
}

/** Where the template is filled. A shared tool's is filled in each stage that has the tool. */
export function placesOf(agent: Agent, { role, stage, tool }: Template): Place[] {
  if (tool && agent.sharedTools.includes(tool)) {
    return agent.stages.filter((each) => sharedToolsOf(agent, each).includes(tool));
  }
  return [stage ?? (role === 'opening' ? 'opening' : 'general')];
}
