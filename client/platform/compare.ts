import type * as vscode from 'vscode';
import { takeSnapshot } from '../../core/api/platform/snapshot';
import type { ReviewPanels } from '../compare/panels';
import type { Accounts } from './accounts';
import { counterpartOf } from './counterpart';
import { withPlatform } from './session';

export async function compareWithPlatform(
  accounts: Accounts,
  file: vscode.Uri,
  reviews: ReviewPanels,
): Promise<void> {
  const { local, account, id } = await counterpartOf(accounts, file, 'Compare with Platform');
  const title = `Reading the agent from ${account.vendor.label}`;
  const snapshot = await withPlatform(account, title, (platform) =>
    takeSnapshot(platform, id, local),
  );
  // As in each review the file is the new side, so that the changes lead into it.
  const time = new Date().toLocaleTimeString(undefined, { timeStyle: 'short' });
  const direction = `The old side is the platform's, as of ${time}. What was added only in the dashboard shows as removed.`;
  reviews.openSnapshot(file, { ...snapshot, notes: [direction, ...snapshot.notes] });
}
