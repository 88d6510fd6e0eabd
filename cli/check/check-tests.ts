import { resolve } from 'node:path';
import { URI } from 'vscode-uri';
import type { Config } from '../../core/config/config';
import { readAgentFile, type AgentFile } from '../../core/dialects/agent-file';
import { checkTestFile } from '../../core/features/tests/check';
import type { Refusal } from '../../core/syntax/refusal';
import { agentUriOf } from '../../core/testfiles/agent-uri';
import { readTestFile } from '../../core/testfiles/read-test-file';
import { describeFileError, readText } from '../files';
import type { Configs } from './configs';
import type { CheckedFile } from './outcome';

/** Checks a test file against its agent as that is on disk. No fix of a test is automatic. */
export function checkTests(path: string, config: Config, configs: Configs): CheckedFile {
  const text = readText(path);
  const file = readTestFile(text);
  const agentUri = agentUriOf(URI.file(resolve(path)), file);
  const findings = checkTestFile(file, {
    agentFile: agentUri && readAgentAt(agentUri),
    inputs: agentUri && configs.of(agentUri).config.inputs,
    levels: config.rules,
  });
  return { path, text, findings, fixes: [] };
}

function readAgentAt({ fsPath }: URI): AgentFile | Refusal {
  try {
    return readAgentFile(readText(fsPath));
  } catch (error) {
    return { reason: describeFileError(error) };
  }
}
