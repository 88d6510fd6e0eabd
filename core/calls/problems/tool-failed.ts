import { hasSucceeded } from '../../runtime/tools/tool-port';
import { quote } from '../../syntax/wording';
import type { FollowedCall } from '../followed-call';
import { spanOfTool } from '../places';
import type { Problem } from '../problem';

const HTTP_STATUS = /(?:^|\bHTTP|\bstatus(?:[ _]?code)?|\bcode)\W{0,3}([45]\d\d)\b(?![-.\s]?\d)/i;
const TIMEOUT = /\btime(?:d[ -]?)? ?out\b|ETIMEDOUT/i;

/** The platform marked a tool's result as not successful or, with no such mark, the result says so. */
export function failedTools({ agent, run }: FollowedCall): Problem[] {
  return run.entries.flatMap((entry): Problem | [] => {
    if (entry.kind !== 'tool' || hasSucceeded(entry.result)) {
      return [];
    }
    const { name, state, event, turn, result } = entry;
    const span = spanOfTool(agent, state, name);
    return {
      kind: 'tool-failed',
      cause: JSON.stringify([name, span.start]),
      stage: state,
      message: `The tool ${quote(name)} failed.`,
      detail: kindOfFailure(result.text),
      span,
      event,
      turn,
    };
  });
}

/** The result itself may hold a caller's data, or a URL with a key. */
function kindOfFailure(text: string): string | undefined {
  const status = HTTP_STATUS.exec(text)?.[1];
  if (status) {
    return `HTTP ${status}`;
  }
  return TIMEOUT.test(text) ? 'timed out' : undefined;
}
