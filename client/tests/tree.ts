import { posix } from 'node:path';
import * as vscode from 'vscode';
import { nameOfWritten } from '../../core/api/tests/guarantees';
import { idNumberer } from '../../core/features/graph/agent-graph';
import type { Scenario, WrittenGuarantee } from '../../core/testfiles/test-file';
import { withoutIcons } from '../foreign-text';
import { fileNameOf } from '../workspace-files';
import type { TestDocument } from './test-document';

export interface ScenarioItem {
  readonly item: vscode.TestItem;
  readonly scenario: Scenario;
}

export interface GuaranteeItem {
  readonly item: vscode.TestItem;
  readonly written: WrittenGuarantee;
}

export interface FileItems {
  readonly scenarios: readonly ScenarioItem[];
  readonly guarantees: readonly GuaranteeItem[];
}

/** Brings a file's items up to date. An item keeps its results for as long as it keeps its name. */
export function showFile(
  controller: vscode.TestController,
  { uri, file, locate }: TestDocument,
): FileItems {
  const fileId = uri.toString();
  const parent =
    controller.items.get(fileId) ??
    controller.createTestItem(fileId, withoutIcons(fileNameOf(uri)), uri);
  const folder = posix.dirname(vscode.workspace.asRelativePath(uri));
  parent.description = folder === '.' ? undefined : folder;
  parent.range = new vscode.Range(0, 0, 0, 0);
  parent.error = file.problems[0]?.message;
  controller.items.add(parent);

  const ids = new Set<string>();
  const scenarios = file.scenarios.map((scenario, index) => {
    const name = scenario.name?.value ?? '';
    // The menus tell a scenario from a file by the bracket that ends its id.
    const byName = JSON.stringify([fileId, name]);
    const id = ids.has(byName) ? JSON.stringify([fileId, name, index]) : byName;
    ids.add(id);
    const item = parent.children.get(id) ?? controller.createTestItem(id, '', uri);
    item.label = withoutIcons(name.trim() || `Scenario ${index + 1}`);
    const { span } = scenario.node;
    item.range = locate({ start: (scenario.name?.span ?? span).start, end: span.end }).range;
    return { item, scenario };
  });
  const unique = idNumberer();
  const guarantees = file.guarantees.map((written) => {
    const name = nameOfWritten(file, written);
    const id = unique(`${JSON.stringify([fileId, name])} guarantee`);
    const item = parent.children.get(id) ?? controller.createTestItem(id, withoutIcons(name), uri);
    item.range = locate(written.node.span).range;
    return { item, written };
  });
  parent.children.replace([...guarantees, ...scenarios].map(({ item }) => item));
  return { scenarios, guarantees };
}
