import type { Agent } from '../../model/agent';
import { idWithin } from '../../model/stage';
import { stageNamed } from '../../model/stages';
import { stageOf, stageRunningAs, withAliases } from '../../symbols/identity';
import type { AgentSymbol } from '../../symbols/symbol';
import type { NameChange } from '../../testfiles/rename-recording';
import type { TestFile } from '../../testfiles/test-file';
import { testNamesOf, type TestName } from '../../testfiles/test-names';

/** How tests, recordings and mocks spell the symbol, and how they would after a rename. */
export function nameChangesOf(agent: Agent, symbol: AgentSymbol, newName: string): NameChange[] {
  const { kind, name } = symbol;
  if (kind === 'tool' || kind === 'variable') {
    return [{ kind, from: name, to: newName }];
  }
  const stage = stageOf(agent, symbol);
  if (!stage) {
    return [];
  }
  const isKey = kind === 'node-id' || stage.label === stage.key;
  const isTitle = !isKey || stage.label?.value.trim() === '' || !stage.label;
  const changes: NameChange[] = [];
  if (isKey) {
    changes.push({ kind: 'state', from: stage.id, to: idWithin(stage.component, newName) });
  }
  // Where a name is also an id, a test means the id.
  if (isTitle && name !== stage.id && stageNamed(agent, name) === stage) {
    changes.push({ kind: 'state', from: name, to: newName });
  }
  if (isTitle && stageRunningAs(agent, name) === stage) {
    changes.push({ kind: 'tool', from: name, to: newName });
  }
  return changes;
}

/** Where a test file names what the symbol stands for, by its name or by its id. */
export function referencesInTests(file: TestFile, agent: Agent, symbol: AgentSymbol): TestName[] {
  return withAliases(agent, symbol)
    .flatMap((alias) => nameChangesOf(agent, alias, alias.name))
    .flatMap(({ kind, from }) => testNamesOf(file, agent, { kind, name: from }));
}
