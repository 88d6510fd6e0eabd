import { URI } from 'vscode-uri';
import type { Subject } from '../core/features/baseline/entries';
import { sift, type Sifted } from '../core/features/baseline/match';
import { withBreaches } from '../core/features/guarantees/findings';
import { checkFileFully } from '../core/rules/check-file';
import type { Finding } from '../core/rules/rule';
import type { Server } from './server';
import type { ServedDocument } from './served-document';

type Settings = Pick<Server, 'configs' | 'guarantees'>;

/** Those to report: none in an ignored document, and none that its baseline has accepted. */
export async function findingsIn(
  server: Settings,
  document: ServedDocument,
): Promise<readonly Finding[]> {
  const findings = await allFindingsIn(server, document);
  return (await siftByBaseline(server, document.fileUri, document.file, findings)).reported;
}

export async function allFindingsIn(
  { configs, guarantees }: Settings,
  document: ServedDocument,
): Promise<Finding[]> {
  const { config, isIgnored } = configs.of(document.fileUri);
  if (isIgnored) {
    return [];
  }
  const { file, fileUri } = document;
  const [promised, findings] = await Promise.all([
    guarantees.of(fileUri),
    checkFileFully(file, config),
  ]);
  return withBreaches(findings, file, promised, config);
}

export async function siftByBaseline(
  { configs: { baselines } }: Settings,
  fileUri: string,
  file: Subject,
  findings: readonly Finding[],
): Promise<Sifted> {
  const uri = URI.parse(fileUri);
  const baseline = await baselines.of(uri);
  const record = baseline && (await baselines.recordOf(baseline, uri, file, findings));
  return sift(file, findings, record?.findings ?? []);
}
