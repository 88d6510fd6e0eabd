/**
 * An error: the platform refuses the save. A warning: it accepts the file, and calls will likely
 * go wrong. An info is worth knowing. A hint is style.
 */
export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;

export type Severity = (typeof SEVERITIES)[number];

export type Level = Severity | 'off';

/** The settings that apply to one agent file. */
export interface Config {
  /** The variables that a call starts with. Absent is "not declared"; an empty list is "none". */
  readonly inputs?: readonly string[];
  /** Takes the place of the dialect's billing line. */
  readonly billingTokens?: number;
  /** By rule id. */
  readonly rules: Readonly<Record<string, Level>>;
}

export const CONFIG_FILE_NAME = 'agent-json.config.json';

export const BASELINE_FILE_NAME = 'agent-json.baseline.json';

export const DEFAULT_CONFIG: Config = { rules: {} };

/** Sorts the gravest first. */
export function bySeverity(one: { severity: Severity }, other: { severity: Severity }): number {
  return SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity);
}
