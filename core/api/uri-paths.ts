import { URI } from 'vscode-uri';
import { resolveUri } from '../syntax/resolve-uri';
import type { Paths } from './files';

/** For hosts whose paths are URIs, as editors' are. */
export const URI_PATHS: Paths = {
  resolve: (folder, way) => resolveUri(URI.parse(folder), way).toString(),
  uriOf: (path) => URI.parse(path),
  pathOf: (uri) => uri.toString(),
};
