import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { placeForNew } from '../core/api/nearest-file';
import { CONFIG_FILE_NAME } from '../core/config/config';
import { pathFrom } from '../core/config/config-finder';
import { printBaseline, withEntry } from '../core/features/baseline/baseline';
import { candidateOf, type Subject } from '../core/features/baseline/entries';
import { isAcceptable, isFullyChecked } from '../core/features/baseline/match';
import { inputsFixFor, withInputs } from '../core/features/inputs/declare-inputs';
import type { Finding } from '../core/rules/rule';
import { differenceBetween } from '../core/syntax/text-difference';
import { shorten } from '../core/syntax/wording';
import { toDiagnostic } from './features/diagnostics';
import { CodeActionKind, type CodeAction, type WorkspaceEdit } from './lsp';
import { PositionedText } from './positioned-text';
import { SAVE_FILE_COMMAND } from './protocol/settings';
import type { Server } from './server';
import { fileAt, folderPaths } from './workspace-files';

/** An open agent, prompt or test file. */
export interface Checked {
  readonly document: PositionedText;
  readonly fileUri: string;
  readonly file: Subject;
  /** The accepted ones too. */
  readonly findings: readonly Finding[];
}

/** A new text for the config or the baseline. */
interface Offer {
  readonly title: string;
  readonly findings: readonly Finding[];
  readonly uri: URI;
  /** Absent if there is no such file yet. */
  readonly before: string | undefined;
  readonly after: string;
}

const MAX_TO_ACCEPT = 5;
const MAX_MESSAGE_IN_TITLE = 60;

/** The quick fixes that leave the checked file as it is, and write beside it. */
export async function settingsFixes(
  server: Server,
  checked: Checked,
  touched: readonly Finding[],
): Promise<CodeAction[]> {
  const { fileUri, file } = checked;
  const uri = URI.parse(fileUri);
  // Elsewhere a closed config or baseline cannot be seen, and might be replaced.
  if (touched.length === 0 || uri.scheme !== 'file' || !isFullyChecked(file)) {
    return [];
  }
  const roots = (await folderPaths(server)).map((path) => URI.file(path));
  const offers = [
    ...declaringOffers(server, checked, touched, roots),
    ...(await acceptingOffers(server, checked, touched, roots)),
  ].filter(({ before }) => before !== undefined || canCreateFiles(server));
  return Promise.all(offers.map((offer) => toAction(server, checked.document, offer)));
}

function declaringOffers(
  { configs }: Server,
  { fileUri, file: { agent } }: Checked,
  touched: readonly Finding[],
  roots: readonly URI[],
): Offer[] {
  const { config, source } = configs.of(fileUri);
  const fix = agent && !source?.problems.length && inputsFixFor({ agent, config }, touched);
  if (!fix) {
    return [];
  }
  const file = URI.parse(fileUri);
  const uri = source?.uri ?? placeForNew(file, CONFIG_FILE_NAME, roots);
  const after = withInputs(source?.text, pathFrom(uri, file), fix.names);
  return [{ title: fix.title, findings: fix.findings, uri, before: source?.text, after }];
}

async function acceptingOffers(
  server: Server,
  { fileUri, file, findings }: Checked,
  touched: readonly Finding[],
  roots: readonly URI[],
): Promise<Offer[]> {
  const { baselines } = server.configs;
  const uri = URI.parse(fileUri);
  const baseline = await baselines.toWrite(uri, roots);
  const record = await baselines.recordOf(baseline, uri, file, findings);
  const acceptable = baseline.problems.length > 0 ? [] : touched.filter(isAcceptable);
  return acceptable.slice(0, MAX_TO_ACCEPT).map((finding) => {
    const which =
      acceptable.length > 1 ? `: ${shorten(finding.message, MAX_MESSAGE_IN_TITLE)}` : '';
    const accepted = withEntry(
      baseline,
      record,
      pathFrom(baseline.uri, uri),
      candidateOf(file, finding).entry,
    );
    return {
      title: `Accept this finding in the baseline${which}`,
      findings: [finding],
      uri: baseline.uri,
      before: baseline.text,
      after: printBaseline(accepted, baseline.text),
    };
  });
}

function canCreateFiles({ client }: Server): boolean {
  const { documentChanges, resourceOperations = [] } = client.workspace?.workspaceEdit ?? {};
  return documentChanges === true && resourceOperations.includes('create');
}

async function toAction(
  server: Server,
  document: PositionedText,
  offer: Offer,
): Promise<CodeAction> {
  const { title, findings } = offer;
  const { uri } = await fileAt(server, offer.uri);
  return {
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: findings.map((finding) => toDiagnostic(document, finding)),
    edit: editOf(uri, offer),
    command: server.options.clientSavesFixedFiles
      ? { title, command: SAVE_FILE_COMMAND, arguments: [uri] }
      : undefined,
  };
}

function editOf(uri: string, { before, after }: Offer): WorkspaceEdit {
  const target = new PositionedText(TextDocument.create(uri, 'json', 0, before ?? ''));
  const { start, end, growth } = differenceBetween(before ?? '', after);
  const edits = [target.editOf({ span: { start, end }, text: after.slice(start, end + growth) })];
  return before === undefined
    ? {
        documentChanges: [
          { kind: 'create', uri },
          { textDocument: { uri, version: null }, edits },
        ],
      }
    : { changes: { [uri]: edits } };
}
