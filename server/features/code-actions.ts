import { isInProse, quickFixesIn, readyRefactorsAt } from '../../core/features/fixes/code-actions';
import { findingsAt } from '../../core/features/fixes/findings-at';
import { fixAll } from '../../core/features/fixes/fix-all';
import { APPLY_EDIT_COMMAND, runEditCommand, toEditCommand } from '../edit-commands';
import { allFindingsIn, siftByBaseline } from '../checks';
import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionParams,
  type ServerCapabilities,
} from '../lsp';
import { CONVERT_COMMAND } from '../protocol/convert';
import { SELECT_BLANKS_COMMAND } from '../protocol/refactors';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';
import { settingsFixes, type Checked } from '../settings-fixes';
import { allFindingsInTest } from '../test-diagnostics';
import { toDiagnostic } from './diagnostics';

const { QuickFix, RefactorRewrite, SourceFixAll } = CodeActionKind;

export function register(server: Server): ServerCapabilities {
  const { connection, client } = server;
  if (client.textDocument?.codeAction?.codeActionLiteralSupport) {
    connection.onCodeAction((params) => actionsFor(server, params));
    return { codeActionProvider: { codeActionKinds: [QuickFix, RefactorRewrite, SourceFixAll] } };
  }
  if (!client.workspace?.applyEdit) {
    // There is no way to hand this client an edit.
    return {};
  }
  connection.onCodeAction(async (params) =>
    (await actionsFor(server, params)).map((action) => toEditCommand(server, action)),
  );
  connection.onExecuteCommand((params) => runEditCommand(server, params.arguments));
  return { codeActionProvider: true, executeCommandProvider: { commands: [APPLY_EDIT_COMMAND] } };
}

async function actionsFor(server: Server, params: CodeActionParams): Promise<CodeAction[]> {
  const { only } = params.context;
  const isAskedFor = (kind: string): boolean | undefined =>
    only?.some((each) => each === CodeActionKind.Empty || `${kind}.`.startsWith(`${each}.`));
  const wantsFixes = isAskedFor(QuickFix) ?? true;
  const tests = server.tests.get(params.textDocument.uri);
  if (tests) {
    const checked = { document: tests, fileUri: tests.uri, file: { tree: tests.file.tree } };
    return wantsFixes
      ? quickFixes(server, { ...checked, findings: await allFindingsInTest(server, tests) }, params)
      : [];
  }
  const document = server.documents.get(params.textDocument.uri);
  if (!document) {
    return [];
  }
  const checked = { document, fileUri: document.fileUri, file: document.file };
  const fixes = wantsFixes
    ? await quickFixes(
        server,
        { ...checked, findings: await allFindingsIn(server, document) },
        params,
      )
    : [];
  if (document.isPrompt) {
    // The rest is about the file's structure, which a prompt's tab does not show.
    return fixes;
  }
  return [
    ...fixes,
    ...((isAskedFor(RefactorRewrite) ?? true) ? refactors(server, document, params) : []),
    // This one reads the whole file again, which is too much for every move of the cursor.
    ...(isAskedFor(SourceFixAll) ? fixAllActions(server, document) : []),
  ];
}

async function quickFixes(
  server: Server,
  checked: Checked,
  { range }: CodeActionParams,
): Promise<CodeAction[]> {
  const { document, fileUri, file, findings } = checked;
  const selection = document.spanOf(range);
  const { reported } = await siftByBaseline(server, fileUri, file, findings);
  const fixes = quickFixesIn(reported, selection).filter(
    ({ job }) => !job || server.options.clientConverts,
  );
  const inFile = fixes.map((fix) => ({
    title: fix.title,
    kind: QuickFix,
    diagnostics: fix.findings.map((finding) => toDiagnostic(document, finding)),
    isPreferred: fix.isPreferred,
    ...(fix.job
      ? { command: { title: fix.title, command: CONVERT_COMMAND, arguments: [fileUri] } }
      : { edit: document.workspaceEditOf(fix.edits) }),
  }));
  return [...inFile, ...(await settingsFixes(server, checked, findingsAt(reported, selection)))];
}

function refactors(
  { options }: Server,
  document: ServedDocument,
  { range, context }: CodeActionParams,
): CodeAction[] {
  const { file, uri } = document;
  const offset = document.offsetAt(range.start);
  const isUnasked = context.triggerKind === CodeActionTriggerKind.Automatic;
  if (isUnasked && file.agent && isInProse(file.agent, offset)) {
    return [];
  }
  return readyRefactorsAt(file, offset).map(({ title, edits, focus }) => ({
    title,
    kind: RefactorRewrite,
    edit: document.workspaceEditOf(edits),
    command:
      focus && options.clientSelectsBlanks
        ? { title, command: SELECT_BLANKS_COMMAND, arguments: [uri, focus] }
        : undefined,
  }));
}

function fixAllActions({ configs }: Server, document: ServedDocument): CodeAction[] {
  const { config, isIgnored } = configs.of(document.uri);
  const edits = isIgnored ? [] : fixAll(document.file, config).edits;
  const title = 'Apply the fixes that leave nothing to choose';
  return edits.length > 0
    ? [{ title, kind: SourceFixAll, edit: document.workspaceEditOf(edits) }]
    : [];
}
