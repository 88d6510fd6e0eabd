import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Scenario } from '../../core/testfiles/test-file';
import { withoutIcons } from '../foreign-text';
import { fileNameOf } from '../workspace-files';
import type { TestDocument } from './test-document';

export interface ScenarioItem {
  readonly item: vscode.TestItem;
  readonly scenario: Scenario;
}

/** Brings a file's items up to date. An item keeps its results for as long as it keeps its name. */
export function showFile(
  controller: vscode.TestController,
  { uri, file, locate }: TestDocument,
): ScenarioItem[] {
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
  const items = file.scenarios.map((scenario, index) => {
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
  parent.children.replace(items.map(({ item }) => item));
  return items;
}
