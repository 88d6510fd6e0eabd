import * as vscode from 'vscode';
import { planConversion, takenPaths, writeAll } from '../../core/api/convert/plan';
import { conversionReport, MARKDOWN_REPORT } from '../../core/api/convert/report';
import { FileError } from '../../core/api/files';
import { SecretMask } from '../../core/features/output/secret-mask';
import { conversionReportNameFor, flowNameFor } from '../../core/testfiles/file-names';
import { CONVERT_COMMAND, ConvertRequest } from '../../server/protocol/convert';
import { editorFiles } from '../editor-files';
import type { LanguageServer } from '../language-server';
import { CannotRefactor, withTarget, type Target } from '../refactors/target';
import { fileNameOf, folderOf } from '../workspace-files';

export function register({ subscriptions }: vscode.ExtensionContext, server: LanguageServer): void {
  const run = (target: Target): Promise<void> =>
    convert(target, server).catch((error: unknown) => {
      throw error instanceof FileError
        ? new CannotRefactor(`${nameOf(error.path)}: ${error.reason}`)
        : error;
    });
  subscriptions.push(
    vscode.commands.registerCommand(CONVERT_COMMAND, (uri?: unknown) =>
      withTarget(uri, undefined, run),
    ),
  );
}

async function convert({ document, text }: Target, server: LanguageServer): Promise<void> {
  const conversion = await server.request(ConvertRequest, { text });
  if ('reason' in conversion) {
    throw new CannotRefactor(conversion.reason);
  }
  const flow = await askWhereToSave(document.uri);
  if (!flow) {
    return;
  }
  const out = flow.toString();
  const plan = await planConversion(editorFiles, document.uri.toString(), conversion, out);
  const secrets = new SecretMask();
  secrets.learn(text);
  const report = {
    path: conversionReportNameFor(out),
    text: secrets.apply(conversionReport(plan, { ...MARKDOWN_REPORT, nameOf })),
  };
  const newFiles = [...plan.newFiles, report];
  // The dialog has already asked about the flow itself.
  const taken = (await takenPaths(editorFiles, newFiles)).filter((path) => path !== out);
  if (taken.length === 0 || (await mayReplace(taken))) {
    await writeAll(editorFiles, newFiles);
    await show(flow, vscode.Uri.parse(report.path));
  }
}

function askWhereToSave(source: vscode.Uri): Thenable<vscode.Uri | undefined> {
  const folder = folderOf(source) ?? vscode.workspace.workspaceFolders?.[0]?.uri;
  return vscode.window.showSaveDialog({
    title: 'Convert to Conversation Flow',
    saveLabel: 'Convert',
    defaultUri: folder && vscode.Uri.joinPath(folder, flowNameFor(fileNameOf(source))),
    filters: { JSON: ['json'] },
  });
}

async function mayReplace(paths: readonly string[]): Promise<boolean> {
  const options = { modal: true, detail: paths.map(nameOf).join('\n') };
  const question = 'These files exist already. Do you want to replace them?';
  return (await vscode.window.showWarningMessage(question, options, 'Replace')) !== undefined;
}

/** The report comes to lie over the flow, with the graph beside them. */
async function show(flow: vscode.Uri, report: vscode.Uri): Promise<void> {
  const options = { viewColumn: vscode.ViewColumn.One, preview: false };
  await vscode.window.showTextDocument(flow, options);
  await vscode.commands.executeCommand('agentJson.showGraph', flow);
  await vscode.commands.executeCommand(
    'vscode.openWith',
    report,
    'vscode.markdown.preview.editor',
    options,
  );
}

function nameOf(path: string): string {
  return fileNameOf(vscode.Uri.parse(path));
}
