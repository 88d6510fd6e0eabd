import { expect, test, vi } from 'vitest';
import { URI } from 'vscode-uri';
import { AgentSource } from '../../client/agent-source';

const workspace = vi.hoisted(() => ({ openTextDocument: vi.fn() }));
vi.mock('vscode', () => ({ workspace }));

test('keeps the renamed file when the failure to open its old name comes late', async () => {
  const [oldUri, newUri] = [URI.file('/old.agent.json'), URI.file('/new.agent.json')];
  const renamed = { uri: newUri };
  let failToOpen;
  workspace.openTextDocument
    .mockReturnValueOnce(new Promise((_, reject) => (failToOpen = reject)))
    .mockResolvedValueOnce(renamed);
  const source = new AgentSource(oldUri);

  const reopening = source.reopenIfClosed();
  await source.followRename({ files: [{ oldUri, newUri }] });
  failToOpen(new Error('No such file.'));
  await reopening;

  expect(source.document).toBe(renamed);
});
