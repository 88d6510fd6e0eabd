import type { Configs } from './configs';
import type { Guarantees } from './guarantees';
import type { ServerCapabilities } from './lsp';
import type { InitializationOptions } from './protocol/initialization';
import type { TestDocuments } from './test-documents';
import type { Workspace } from './workspace-files';

/** What a feature gets to work with. */
export interface Server extends Workspace {
  readonly tests: TestDocuments;
  readonly guarantees: Guarantees;
  readonly configs: Configs;
  readonly options: InitializationOptions;
}

export interface Feature {
  /** Sets up the feature's handlers, and says what they offer. */
  register(server: Server): ServerCapabilities;
}
