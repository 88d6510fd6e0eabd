import { URI } from 'vscode-uri';
import { isConfigFile } from '../../core/config/config-finder';
import { duplicateKey } from '../../core/rules/file/duplicate-key';
import { invalidJson } from '../../core/rules/file/invalid-json';
import type { Finding } from '../../core/rules/rule';
import { findingsIn } from '../checks';
import { configDiagnostics, wrongConfigNotice } from '../config-diagnostics';
import {
  DiagnosticSeverity,
  DocumentDiagnosticReportKind,
  type Diagnostic,
  type ServerCapabilities,
} from '../lsp';
import type { PositionedText } from '../positioned-text';
import type { Server } from '../server';
import { findingsInTest, onTestedAgentChange } from '../test-diagnostics';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

const SYNTAX_RULES = new Set([invalidJson.id, duplicateKey.id]);

export function register(server: Server): ServerCapabilities {
  if (!server.client.textDocument?.diagnostic) {
    pushDiagnostics(server);
    return {};
  }
  answerPulls(server);
  // A client that cannot be told of a changed config has to ask again after any edit.
  const interFileDependencies = !canRefresh(server);
  return { diagnosticProvider: { interFileDependencies, workspaceDiagnostics: false } };
}

export function toDiagnostic(document: PositionedText, finding: Finding): Diagnostic {
  return {
    range: document.rangeOf(finding.span),
    severity: SEVERITIES[finding.severity],
    source: 'agent-json',
    code: finding.rule,
    message: finding.message,
    relatedInformation: finding.related?.map(({ span, message }) => ({
      location: document.locationOf(span),
      message,
    })),
  };
}

function answerPulls(server: Server): void {
  const { diagnostics } = server.connection.languages;
  if (canRefresh(server)) {
    server.configs.onChange(() => void diagnostics.refresh());
    server.guarantees.onChange(() => void diagnostics.refresh());
    onTestedAgentChange(server, () => void diagnostics.refresh());
  }
  diagnostics.on(async ({ textDocument: { uri } }) => ({
    kind: DocumentDiagnosticReportKind.Full,
    items: await diagnose(server, uri),
  }));
}

function canRefresh({ client }: Server): boolean {
  return client.workspace?.diagnostics?.refreshSupport === true;
}

function pushDiagnostics(server: Server): void {
  const { connection, documents, configs } = server;
  /** By URI, the check that was asked for last. Only that one may start, and publish. */
  const latest = new Map<string, object>();

  const publish = async (uri: string, check: object): Promise<void> => {
    const diagnostics = latest.get(uri) === check && (await diagnose(server, uri));
    if (diagnostics && latest.get(uri) === check) {
      latest.delete(uri);
      await connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
    }
  };
  // Changes that arrive together are checked once.
  const schedule = (uri: string): void => {
    const check = {};
    latest.set(uri, check);
    setImmediate(() => void publish(uri, check));
  };
  documents.onChange(schedule);
  documents.onClose(schedule);
  configs.onChange(() => documents.uris().forEach(schedule));
  server.guarantees.onChange(() => documents.uris().forEach(schedule));
  onTestedAgentChange(server, () => server.tests.allOpen().forEach(({ uri }) => schedule(uri)));
}

async function diagnose(server: Server, uri: string): Promise<Diagnostic[]> {
  const { documents, configs, options } = server;
  const tests = server.tests.get(uri);
  if (tests) {
    return (await findingsInTest(server, tests)).map((finding) => toDiagnostic(tests, finding));
  }
  const document = documents.get(uri);
  if (!document) {
    const isOpenConfig = isConfigFile(URI.parse(uri)) && documents.textOf(uri) !== undefined;
    const config = isOpenConfig ? configs.of(uri).source : undefined;
    return config ? configDiagnostics(config, options.clientReportsSyntax === true) : [];
  }
  const leavesSyntaxToClient = options.clientReportsSyntax && !document.file.tree.refusal;
  const items = (await findingsIn(server, document))
    .filter((finding) => document.shows(finding.span))
    .filter((finding) => !(leavesSyntaxToClient && SYNTAX_RULES.has(finding.rule)))
    .map((finding) => toDiagnostic(document, finding));
  const settings = document.isPrompt
    ? []
    : [configs.of(uri).source, await configs.baselines.of(URI.parse(uri))];
  const notices = settings.flatMap((each) => wrongConfigNotice(document, each));
  return [...notices, ...items];
}
