import * as vscode from 'vscode';
import type { Snapshot } from '../../core/api/platform/snapshot';
import { AgentSource } from '../agent-source';
import type { PanelServices } from '../live-panels/panel';
import { LivePanels } from '../live-panels/panels';
import { headOf, onPlatform, otherFile, type Baseline } from './baseline';
import { ReviewPanel } from './panel';
import type { PageState } from './protocol';

export const VIEW_TYPE = 'agentJson.review';

/** Without `old` or `platform`, the older version is HEAD. */
interface Versions {
  readonly uri: vscode.Uri;
  readonly old?: vscode.Uri;
  readonly platform?: { readonly snapshot?: Snapshot };
}

/** The open reviews: at most one for each pair of versions. */
export class ReviewPanels extends LivePanels<ReviewPanel, Versions, PageState> {
  constructor(private readonly services: PanelServices) {
    super(services.server);
  }

  /** Takes the place of an earlier comparison of the file with its platform. */
  openSnapshot(uri: vscode.Uri, snapshot: Snapshot): void {
    const versions = { uri, platform: { snapshot } };
    const earlier = this.find(versions);
    earlier?.replaceBaseline(onPlatform(snapshot));
    this.open(versions);
  }

  protected isAbout({ source, baseline }: ReviewPanel, { uri, old, platform }: Versions): boolean {
    const kind = platform ? 'platform' : 'head';
    return source.is(uri) && (old ? baseline.file?.is(old) === true : baseline.kind === kind);
  }

  protected subjectIn({ uri, oldUri, isWithPlatform }: PageState): Versions {
    const old = oldUri === undefined ? undefined : vscode.Uri.parse(oldUri);
    return { uri: vscode.Uri.parse(uri), old, platform: isWithPlatform ? {} : undefined };
  }

  protected createTab(): vscode.WebviewPanel {
    const { window, ViewColumn } = vscode;
    // It opens beside the file, so that following a link does not cover it.
    const isFromPanel =
      window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const column = isFromPanel ? ViewColumn.Active : ViewColumn.Beside;
    return window.createWebviewPanel(VIEW_TYPE, 'Review', column, { enableFindWidget: true });
  }

  protected createPanel(tab: vscode.WebviewPanel, versions: Versions): ReviewPanel {
    const source = new AgentSource(versions.uri);
    return new ReviewPanel(tab, source, baselineOf(source, versions), this.services);
  }
}

function baselineOf(source: AgentSource, { old, platform }: Versions): Baseline {
  if (platform) {
    return onPlatform(platform.snapshot);
  }
  return old ? otherFile(new AgentSource(old)) : headOf(source);
}
