import type { Agent } from '../../model/agent';
import { stageIds } from '../../model/stages';
import { isSystemVariable } from '../../model/system-variables';
import type { SymbolKind } from '../../symbols/occurrences';
import { fileOrigins, type Inputs } from '../../symbols/variables/origins';
import { variableUses } from '../../symbols/variables/uses';
import { toolsByTestName } from '../../testfiles/agent-names';

/** What a test may name, in the agent's order. The platform's own variables are not among them. */
export function knownNames(agent: Agent, inputs: Inputs): Record<SymbolKind, ReadonlySet<string>> {
  const used = variableUses(agent).map(({ name }) => name);
  return {
    state: new Set(stageIds(agent).filter((name) => name !== '')),
    tool: new Set(toolsByTestName(agent).keys()),
    variable: new Set([
      ...fileOrigins(agent).keys(),
      ...used.filter((name) => !isSystemVariable(name)),
      ...(inputs ?? []),
    ]),
  };
}
