import { checkFileFully } from '../core/rules/check-file';
import type { Finding } from '../core/rules/rule';
import type { Server } from './server';
import type { ServedDocument } from './served-document';

/** An ignored document has none. */
export async function findingsIn(
  { configs }: Pick<Server, 'configs'>,
  document: ServedDocument,
): Promise<Finding[]> {
  const { config, isIgnored } = configs.of(document.fileUri);
  return isIgnored ? [] : checkFileFully(document.file, config);
}
