import { BASELINE_FILE_NAME, CONFIG_FILE_NAME } from '../core/config/config';
import { TEST_FILE_SUFFIX } from '../core/testfiles/file-names';
import { DidChangeWatchedFilesNotification, type ClientCapabilities, type Connection } from './lsp';

/** Tells of config, baseline and test files that change on disk, if the client watches them. */
export class DiskChanges {
  private readonly listeners: ((uri: string) => void)[] = [];

  constructor(connection: Connection, client: ClientCapabilities) {
    connection.onDidChangeWatchedFiles(({ changes }) => {
      changes.forEach(({ uri }) => this.listeners.forEach((listener) => listener(uri)));
    });
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      connection.onInitialized(() => {
        const names = [CONFIG_FILE_NAME, BASELINE_FILE_NAME, `*${TEST_FILE_SUFFIX}`];
        const watchers = names.map((name) => ({ globPattern: `**/${name}` }));
        // Without a watcher, a change on disk still shows at the next keystroke.
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers })
          .catch(() => undefined);
      });
    }
  }

  onChange(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }
}
