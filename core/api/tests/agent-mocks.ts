import { Utils } from 'vscode-uri';
import { parseMocks } from '../../runtime/tools/mock-text';
import type { AgentMocks } from '../../scenarios/mocks';
import { mockFileNameFor } from '../../testfiles/file-names';
import { readIfPresent, reasonOf, type Files } from '../files';

/** Never rejects: most scenarios do not need this file. One that is absent holds no mocks. */
export async function agentMocksOf(files: Files, agentPath: string): Promise<AgentMocks> {
  const path = mockFileNameFor(agentPath);
  const fileName = Utils.basename(files.uriOf(path));
  try {
    const text = (await readIfPresent(files, path)) ?? '';
    return { fileName, text, mocks: parseMocks(text) };
  } catch (error) {
    return { fileName, text: '', mocks: { reason: reasonOf(error) } };
  }
}
