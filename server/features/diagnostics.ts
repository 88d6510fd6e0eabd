import {
  DiagnosticSeverity,
  DocumentDiagnosticReportKind,
  type Diagnostic,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { isConfigFile } from '../../core/config/config-finder';
import { duplicateKey } from '../../core/rules/file/duplicate-key';
import { invalidJson } from '../../core/rules/file/invalid-json';
import type { Finding } from '../../core/rules/rule';
import { loadCounter } from '../../core/tokens/load-counter';
import { configDiagnostics, wrongConfigNotice } from '../config-diagnostics';
import type { PositionedText } from '../positioned-text';
import type { Server } from '../server';
import { findingsInTest, onTestedAgentChange } from '../test-diagnostics';
import type { TestDocument } from '../test-documents';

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
    onTestedAgentChange(server, () => void diagnostics.refresh());
  }
  diagnostics.on(async ({ textDocument: { uri } }) => {
    const tests = server.tests.get(uri);
    if (tests) {
      return { kind: DocumentDiagnosticReportKind.Full, items: await diagnoseTests(server, tests) };
    }
    let result = diagnose(server, uri);
    if (!result.isComplete && canRefresh(server)) {
      afterTokenizerLoads(() => void diagnostics.refresh());
    } else if (!result.isComplete) {
      // This client cannot be told to ask again, so its one answer has to be whole.
      await loadCounter();
      result = diagnose(server, uri);
    }
    return { kind: DocumentDiagnosticReportKind.Full, items: result.items };
  });
}

function canRefresh({ client }: Server): boolean {
  return client.workspace?.diagnostics?.refreshSupport === true;
}

function pushDiagnostics(server: Server): void {
  const { connection, documents, configs } = server;
  const waiting = new Set<string>();

  // These wait for the disk, and one must not overtake another.
  let testChecks = Promise.resolve();
  const publishTests = async (tests: TestDocument): Promise<void> => {
    const diagnostics = await diagnoseTests(server, tests);
    if (server.tests.get(tests.uri) === tests) {
      void connection.sendDiagnostics({ uri: tests.uri, diagnostics });
    }
  };
  const publish = (uri: string): void => {
    waiting.delete(uri);
    const tests = server.tests.get(uri);
    if (tests) {
      testChecks = testChecks.then(() => publishTests(tests));
      return;
    }
    const { items, isComplete } = diagnose(server, uri);
    void connection.sendDiagnostics({
      uri,
      version: documents.get(uri)?.version,
      diagnostics: items,
    });
    if (!isComplete) {
      afterTokenizerLoads(() => schedule(uri));
    }
  };
  // Changes that arrive together are checked once.
  const schedule = (uri: string): void => {
    if (!waiting.has(uri)) {
      waiting.add(uri);
      setImmediate(publish, uri);
    }
  };
  documents.onChange(schedule);
  documents.onClose(schedule);
  configs.onChange(() => documents.uris().forEach(schedule));
  onTestedAgentChange(server, () => server.tests.allOpen().forEach(({ uri }) => schedule(uri)));
}

/** The load starts only once the findings at hand have been sent. */
function afterTokenizerLoads(then: () => void): void {
  setTimeout(() => void loadCounter().then(then), 10);
}

async function diagnoseTests(server: Server, tests: TestDocument): Promise<Diagnostic[]> {
  return (await findingsInTest(server, tests)).map((finding) => toDiagnostic(tests, finding));
}

function diagnose(
  { documents, configs, checks, options }: Server,
  uri: string,
): { items: Diagnostic[]; isComplete: boolean } {
  const document = documents.get(uri);
  if (!document) {
    const isOpenConfig = isConfigFile(URI.parse(uri)) && documents.textOf(uri) !== undefined;
    const config = isOpenConfig ? configs.of(uri).source : undefined;
    const items = config ? configDiagnostics(config, options.clientReportsSyntax === true) : [];
    return { items, isComplete: true };
  }
  const { findings, isComplete, configFile } = checks.firstOf(document);
  const leavesSyntaxToClient = options.clientReportsSyntax && !document.file.tree.refusal;
  const items = findings
    .filter((finding) => document.shows(finding.span))
    .filter((finding) => !(leavesSyntaxToClient && SYNTAX_RULES.has(finding.rule)))
    .map((finding) => toDiagnostic(document, finding));
  const notices = document.isPrompt ? [] : wrongConfigNotice(document, configFile);
  return { items: [...notices, ...items], isComplete };
}
