import * as vscode from 'vscode';
import { URI } from 'vscode-uri';
import { agentUriOf } from '../../core/testfiles/agent-uri';
import { isTestFileName } from '../../core/testfiles/file-names';
import { readTestFile } from '../../core/testfiles/read-test-file';
import type { TestFile } from '../../core/testfiles/test-file';
import { openDocumentAt } from '../workspace-files';
import { locatorFor, type Locator } from './locations';

/** A test file as it was at one moment, saved or not. */
export interface TestDocument {
  readonly uri: vscode.Uri;
  readonly file: TestFile;
  readonly agentUri: vscode.Uri | undefined;
  readonly locate: Locator;
}

export function testDocumentOf(uri: vscode.Uri, text: string): TestDocument {
  const file = readTestFile(text);
  const named = agentUriOf(URI.from(uri), file);
  const agentUri = named && vscode.Uri.from(named);
  return { uri, file, agentUri, locate: locatorFor(uri, text) };
}

/** The agent that an open test file tests. */
export function agentNamedIn(uri: vscode.Uri): vscode.Uri | undefined {
  const document = isTestFileName(uri.path) ? openDocumentAt(uri) : undefined;
  return document && testDocumentOf(uri, document.getText()).agentUri;
}
