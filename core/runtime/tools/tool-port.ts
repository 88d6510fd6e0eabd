import type { Dialect } from '../../model/dialect';
import type { NodeTool } from '../../model/node-tool';
import type { Tool } from '../../model/tool';
import type { JsonRecord } from '../../syntax/json-node';
import type { VariableLookup } from '../../syntax/placeholders';

/**
 * One source of results: mocks, a person, the tool's URL. It gives nothing to leave the call to
 * the next port, and rejects only to fail the run. A tool that fails is a result.
 */
export type ToolPort = (
  invocation: ToolInvocation,
  signal: AbortSignal,
) => ToolResult | undefined | Promise<ToolResult | undefined>;

export interface ToolInvocation {
  readonly name: string;
  readonly tool: Tool;
  /** Set if a flow's node makes the call. */
  readonly node?: Pick<NodeTool, 'aliases' | 'canFail'>;
  /** What the model passed, and the constants of the schema. */
  readonly args: JsonRecord;
  readonly lookup: VariableLookup;
  /** The call so far, as the platform describes it to a webhook. */
  readonly call: JsonRecord;
  readonly dialect: Dialect;
  /** Whether a request of this tool was sent before and has had no answer. Ask before another. */
  readonly isRepeat: boolean;
  /** To call just before a request goes to a real host. It throws if the run has been stopped. */
  readonly onSend: (host: string) => void;
}

export interface ToolResult {
  readonly text: string;
  readonly successful: boolean;
  /**
   * A log gave no verdict, and the text tells of a failure. The platform may still have taken it for
   * a success, and so the call goes on as after one.
   */
  readonly seemsFailed?: boolean;
  /**
   * `runtime` is for moves, extraction, hanging up and refusals, `log` for a real call's, and
   * `unknown` for a request that was sent and then cut off.
   */
  readonly source:
    'runtime' | 'mock' | 'person' | 'live' | 'simulated' | 'not-run' | 'unknown' | 'log';
}

/** For judging a call. How it goes on depends on `successful` alone. */
export function hasSucceeded({ successful, seemsFailed }: ToolResult): boolean {
  return successful && !seemsFailed;
}

/** What to tell a person about where a result came from. The runtime's own need no label. */
export const RESULT_LABELS: Readonly<Record<ToolResult['source'], string | undefined>> = {
  runtime: undefined,
  mock: 'mock',
  person: 'typed in',
  live: 'live',
  simulated: 'simulated',
  'not-run': 'not run',
  unknown: 'sent, result unknown',
  log: 'from the log',
};

export const SKIPPED: ToolResult = {
  text: 'The tool was not run.',
  successful: false,
  source: 'not-run',
};

/** What to tell a person before a tool's request is repeated. */
export function repeatWarning(toolName: string): string {
  return `An earlier request of ${toolName} was sent, and its result is unknown. Sending another may do the same thing twice.`;
}
