import { TextDocument } from 'vscode-languageserver-textdocument';
import { Utils } from 'vscode-uri';
import type { ConfigFile } from '../core/config/config-finder';
import type { Span } from '../core/syntax/span';
import { DiagnosticSeverity, type Diagnostic, type Range } from './lsp';
import type { ServedDocument } from './served-document';

const ORIGIN = { source: 'agent-json', code: 'invalid-config' };

/** For the config's own document. A client with a JSON service shows most problems by itself. */
export function configDiagnostics(config: ConfigFile, clientHasSchema: boolean): Diagnostic[] {
  const rangeOf = rangesIn(config);
  return config.problems
    .filter((problem) => problem.isBeyondSchema === true || !clientHasSchema)
    .map(({ span, message }) => ({
      ...ORIGIN,
      range: rangeOf(span),
      severity: DiagnosticSeverity.Error,
      message,
    }));
}

type Settings = Pick<ConfigFile, 'uri' | 'problems'> & { readonly text?: string };

/** For an agent under a wrong config or baseline, which is seldom open itself: one warning that leads to it. */
export function wrongConfigNotice(document: ServedDocument, config?: Settings): Diagnostic[] {
  const [first] = config?.problems ?? [];
  if (!config || !first) {
    return [];
  }
  const rangeOf = rangesIn(config);
  const line = rangeOf(first.span).start.line + 1;
  const start = document.file.tree.root?.span.start ?? 0;
  const notice: Diagnostic = {
    ...ORIGIN,
    range: document.rangeOf({ start, end: start + 1 }),
    severity: DiagnosticSeverity.Warning,
    message: `${Utils.basename(config.uri)} is wrong on line ${line}, so it is not fully applied. ${first.message}`,
    relatedInformation: config.problems.map(({ span, message }) => ({
      location: { uri: config.uri.toString(), range: rangeOf(span) },
      message,
    })),
  };
  return [notice];
}

function rangesIn({ uri, text = '' }: Settings): (span: Span) => Range {
  const document = TextDocument.create(uri.toString(), 'json', 0, text);
  return ({ start, end }) => ({ start: document.positionAt(start), end: document.positionAt(end) });
}
