export const LANGUAGE_ID = 'agent-json';

export interface InitializationOptions {
  /** Set by a client whose own JSON service reports syntax errors and duplicate keys. */
  readonly clientReportsSyntax?: boolean;
}
