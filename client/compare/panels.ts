import * as vscode from 'vscode';
import { AgentSource } from '../agent-source';
import type { PanelServices } from '../live-panels/panel';
import { LivePanels } from '../live-panels/panels';
import { headOf, otherFile } from './baseline';
import { ReviewPanel } from './panel';
import type { PageState } from './protocol';

export const VIEW_TYPE = 'agentJson.review';

/** Without `old`, the older version is HEAD. */
interface Versions {
  readonly uri: vscode.Uri;
  readonly old?: vscode.Uri;
}

/** The open reviews: at most one for each pair of versions. */
export class ReviewPanels extends LivePanels<ReviewPanel, Versions, PageState> {
  constructor(private readonly services: PanelServices) {
    super(services.server);
  }

  protected isAbout({ source, baseline: { file } }: ReviewPanel, { uri, old }: Versions): boolean {
    return source.is(uri) && (old ? file?.is(old) === true : !file);
  }

  protected subjectIn({ uri, oldUri }: PageState): Versions {
    const old = oldUri === undefined ? undefined : vscode.Uri.parse(oldUri);
    return { uri: vscode.Uri.parse(uri), old };
  }

  protected createTab(): vscode.WebviewPanel {
    const { window, ViewColumn } = vscode;
    // It opens beside the file, so that following a link does not cover it.
    const isFromPanel =
      window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const column = isFromPanel ? ViewColumn.Active : ViewColumn.Beside;
    return window.createWebviewPanel(VIEW_TYPE, 'Review', column, { enableFindWidget: true });
  }

  protected createPanel(tab: vscode.WebviewPanel, { uri, old }: Versions): ReviewPanel {
    const source = new AgentSource(uri);
    const baseline = old ? otherFile(new AgentSource(old)) : headOf(source);
    return new ReviewPanel(tab, source, baseline, this.services);
  }
}
