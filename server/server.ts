import type {
  ClientCapabilities,
  Connection,
  ServerCapabilities,
} from 'vscode-languageserver/node';
import type { Configs } from './configs';
import type { Documents } from './documents';
import type { InitializationOptions } from './protocol/initialization';
import type { TestDocuments } from './test-documents';

/** What a feature gets to work with. */
export interface Server {
  readonly connection: Connection;
  readonly documents: Documents;
  readonly tests: TestDocuments;
  readonly configs: Configs;
  readonly client: ClientCapabilities;
  readonly options: InitializationOptions;
  /** The URIs of the workspace's folders at start-up. */
  readonly folders: readonly string[];
}

export interface Feature {
  /** Sets up the feature's handlers, and says what they offer. */
  register(server: Server): ServerCapabilities;
}
