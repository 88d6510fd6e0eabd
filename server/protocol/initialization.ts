export const LANGUAGE_ID = 'agent-json';

export interface InitializationOptions {
  /**
   * Set by a client whose own JSON service reports syntax errors and duplicate keys, and checks the
   * config file against its schema.
   */
  readonly clientReportsSyntax?: boolean;
  /** Set by a client that has the command which puts the cursor in a refactor's blanks. */
  readonly clientSelectsBlanks?: boolean;
  /** Set by a client that has the command which saves the config or the baseline after a fix. */
  readonly clientSavesFixedFiles?: boolean;
  /** Set by a client that has the command which converts an agent to a flow. */
  readonly clientConverts?: boolean;
  /** Set by a client that has VS Code's command for opening the list of completions again. */
  readonly clientSuggestsAgain?: boolean;
  /** Set by a client that has the commands of the CodeLens rows. Others get labels only. */
  readonly clientHasLensCommands?: boolean;
}
