import { URI, Utils } from 'vscode-uri';
import {
  followInMocks,
  followInRecording,
  followInTests,
  type Follow,
} from '../core/features/tests/rename';
import type { Refusal } from '../core/syntax/refusal';
import { mockFileNameFor, recordingNameFor } from '../core/testfiles/file-names';
import type { Renaming } from '../core/testfiles/rename-recording';
import { PositionedText } from './positioned-text';
import type { Server } from './server';
import { fileAt } from './workspace-files';

/** What a rename does to a test file, a recording or the chat's mocks. */
export interface Companion extends Follow {
  readonly uri: string;
  /** Absent if the file cannot be read. */
  readonly text?: PositionedText;
}

export async function renameInCompanions(
  server: Server,
  agentUri: string,
  renaming: Renaming,
): Promise<Companion[] | Refusal> {
  const { tests, unreadable } = await server.tests.of(agentUri);
  const companions = unreadable.map(leftUnread);
  const followIn = async (uri: URI, follow: typeof followInMocks): Promise<void> => {
    const file = await fileAt(server, uri);
    const document = await file.read();
    if (document) {
      const text = new PositionedText(document);
      companions.push({ uri: file.uri, text, ...follow(document.getText(), renaming) });
    } else if (file.exists) {
      companions.push(leftUnread(file.uri));
    }
  };

  for (const text of tests) {
    const result = followInTests(text.file, renaming);
    if ('reason' in result) {
      return { reason: about(text.uri, result.reason) };
    }
    companions.push({ uri: text.uri, text, ...result });
    await followIn(sibling(text.uri, recordingNameFor), followInRecording);
  }
  if (renaming.kind === 'tool') {
    await followIn(sibling(agentUri, mockFileNameFor), followInMocks);
  }
  return companions;
}

export function about(uri: string, message: string): string {
  return `${Utils.basename(URI.parse(uri))}: ${message}`;
}

function leftUnread(uri: string): Companion {
  return {
    uri,
    edits: [],
    warning: 'It was left as it is, since it cannot be read as UTF-8 text.',
  };
}

function sibling(uri: string, nameFor: (path: string) => string): URI {
  const parsed = URI.parse(uri);
  return parsed.with({ path: nameFor(parsed.path) });
}
