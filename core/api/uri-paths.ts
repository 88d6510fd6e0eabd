import { URI, Utils } from 'vscode-uri';
import type { Paths } from './files';

/** For hosts whose paths are URIs, as editors' are. */
export const URI_PATHS: Paths = {
  resolve: (folder, way) => Utils.resolvePath(URI.parse(folder), way).toString(),
  uriOf: (path) => URI.parse(path),
  pathOf: (uri) => uri.toString(),
};
