import type { Config, Severity } from '../config/config';
import type { AgentFile } from '../dialects/agent-file';
import type { Agent, Stage } from '../model/agent';
import type { Dialect } from '../model/dialect';
import type { JsonValue } from '../syntax/json-node';
import type { Span } from '../syntax/span';
import type { TextEdit } from '../syntax/text-edit';
import type { Cost } from '../tokens/cost';

export type { Severity };

export type Rule = FileRule | AgentRule;

export type AgentRule = StageRule | GraphRule;

/** A rule about the file as a whole. It also runs on a file with syntax errors. */
export interface FileRule extends RuleDescription {
  readonly severity: Severity;
  checkFile(file: AgentFile): Report[];
}

/**
 * A rule about one stage at a time and, with none, about the rest of the agent. It reports only
 * there. Of other stages it may know the keys, the values that are not prose and the names of
 * variables. It runs again only for a stage that changed, or that spells the name of a renamed one.
 */
export interface StageRule extends AgentRuleDescription {
  checkStage(context: RuleContext, stage: Stage | undefined): Report[];
}

/**
 * A rule that reads only summaries, and runs again only when one changes. Its fixes may read all.
 * A valid, unique name on which no route depends may change its wording, but not what it finds.
 */
export interface GraphRule extends AgentRuleDescription {
  checkGraph(context: RuleContext): Report[];
}

interface AgentRuleDescription extends RuleDescription {
  /** Set for a rule that makes sense for one kind of agent alone. */
  readonly only?: Dialect['kind'];
  /** Set for a rule whose findings guess which stage is meant, so that any rename may change them. */
  readonly suggestsStages?: boolean;
  /** A rule that gives nothing for a dialect does not apply to it. */
  readonly severity: Severity | ((dialect: Dialect) => Severity | undefined);
}

/** This makes the rule's entry in the manual, and the examples run as tests. */
interface RuleDescription {
  readonly id: string;
  /** What the fault is and why it matters, in Markdown. */
  readonly reason: string;
  /**
   * An agent that breaks this rule and no other. A string is the file's text. The manual abridges
   * long values, so a prompt that must be large can be `'A sentence. '.repeat(5000)`.
   */
  readonly bad: JsonValue;
  /** The same agent, mended. */
  readonly good: JsonValue;
  /** The config that both examples need, if they need one. */
  readonly exampleConfig?: Pick<Config, 'inputs' | 'billingTokens'>;
}

export interface RuleContext {
  readonly agent: Agent;
  readonly text: string;
  /** The cost of a state, or of what all states share, if it is over `threshold` tokens. */
  readonly costIfOver: (threshold: number, stage: Stage | undefined) => Cost | undefined;
  readonly config: Config;
}

export interface Report {
  readonly span: Span;
  readonly message: string;
  /** Where one case weighs less or more than the rule as a whole. */
  readonly severity?: Severity;
  readonly related?: readonly { readonly span: Span; readonly message: string }[];
  /** Worked out only when someone asks. The best comes first. */
  readonly fixes?: () => Fix[];
  /** The same report in the names that the stages have in a later version. See `rewordable`. */
  readonly reword?: (later: Agent) => Report;
}

export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** Set in place of edits, for a fix that makes new files. Only a host that has the job offers it. */
  readonly job?: 'convert';
  /** Whether it leaves nothing to choose, so that it may be applied unseen. */
  readonly isAutomatic?: boolean;
  /** Whether the mistake may as well be on the other side, so that it is never preferred. */
  readonly isGuess?: boolean;
}

export interface Finding extends Report {
  readonly rule: string;
  readonly severity: Severity;
}
