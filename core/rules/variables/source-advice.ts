import { CONFIG_FILE_NAME } from '../../config/config';
import { storeFromResult } from '../../edits/tool-settings';
import type { Agent } from '../../model/agent';
import { stageAt } from '../../model/stages';
import type { Tool } from '../../model/tool';
import type { VariableUse } from '../../symbols/variables/uses';
import { quote } from '../../syntax/wording';
import { asGuess, fixBy } from '../fixes';
import type { Fix, RuleContext } from '../rule';
import type { IntendedSource } from './intended-source';
import { changeNameTo } from './variable-fixes';

export function adviceOnSource(agent: Agent, source: IntendedSource): string {
  const otherwise = `If it comes with the call, list it under "inputs" in ${CONFIG_FILE_NAME}.`;
  if (source.kind === 'talk') {
    const way = agent.dialect.kind === 'flow' ? 'extract it' : 'pass it on an edge, or extract it';
    return `A prompt asks for it, but talking stores nothing: ${way}. ${otherwise}`;
  }
  const tool = titleOf(agent, source.tool);
  switch (source.kind) {
    case 'renamed':
      return `${tool} stores that field as ${quote(source.storedAs)}. Use that name.`;
    case 'returned':
      return `${tool} returns it, but a result is stored only through "response_variables". Add it there.`;
    case 'result':
      return `To take it from the result of ${tool}, add it to the "response_variables" there. ${otherwise}`;
    case 'extraction':
      return `It is tested right after ${tool}, so add it to the variables that are extracted there. ${otherwise}`;
  }
}

/** A node that is its own tool has no other name. */
function titleOf(agent: Agent, { name, node }: Tool): string {
  return quote(name?.value ?? stageAt(agent, node.span.start)?.title ?? '');
}

export function fixesAtSource(
  context: RuleContext,
  source: IntendedSource,
  name: string,
  uses: readonly VariableUse[],
): Fix[] {
  if (source.kind === 'talk' || source.kind === 'extraction') {
    return [];
  }
  if (source.kind === 'renamed') {
    return [changeNameTo(context, uses, source.storedAs)];
  }
  const title = `Store ${quote(name)} from the result of ${titleOf(context.agent, source.tool)}`;
  const fix = fixBy(context, title, storeFromResult(source.tool, name));
  // Only a script shows where in its result the value is.
  return [source.kind === 'returned' ? fix : asGuess(fix)];
}
