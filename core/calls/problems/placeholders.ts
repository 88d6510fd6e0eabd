import { isCall } from '../../runtime/log/run';
import { parseArguments } from '../../runtime/replies/resolve-calls';
import { placeholdersLeftIn } from '../../runtime/variables/left-placeholders';
import type { JsonValue } from '../../syntax/json-node';
import { isVariableName } from '../../syntax/placeholders';
import { quote } from '../../syntax/wording';
import type { FollowedCall } from '../followed-call';
import { spanOfStage, spanOfTool, spanOfVariable, toolAt } from '../places';
import type { Problem } from '../problem';

/** The caller heard `{{name}}`. Its place is where the file reads the variable. */
export function spokenPlaceholders({ agent, log, run }: FollowedCall): Problem[] {
  return run.entries.flatMap((entry) => {
    const { event, turn } = entry;
    const stage = log.hasRoute ? entry.state : undefined;
    return (entry.kind === 'agent' ? variablesLeftIn(entry.text) : []).map((name): Problem => {
      const span = spanOfVariable(agent, stage, name);
      return {
        kind: 'spoken-placeholder',
        cause: JSON.stringify([name, span?.start]),
        stage,
        message: `The agent said ${quote(`{{${name}}}`)} in place of a value.`,
        span: span ?? spanOfStage(agent, stage),
        event,
        turn,
      };
    });
  });
}

/** A tool or an edge was given `{{name}}`. */
export function placeholderArguments({ agent, run }: FollowedCall): Problem[] {
  return run.entries
    .filter(isCall)
    .flatMap(({ name: tool, arguments: text, state, event, turn }) => {
      const args = text.includes('{{') ? (parseArguments(text) ?? text) : '';
      return variablesLeftIn(args).map((name): Problem => {
        const span = spanOfVariable(agent, state, name, toolAt(agent, state, tool)?.templates);
        return {
          kind: 'placeholder-argument',
          cause: JSON.stringify([tool, name, span?.start]),
          stage: state,
          message: `${quote(tool)} was given ${quote(`{{${name}}}`)} in place of a value.`,
          span: span ?? spanOfTool(agent, state, tool),
          event,
          turn,
        };
      });
    });
}

/** Other text between double braces is no variable, and may be a caller's data. */
function variablesLeftIn(value: JsonValue): string[] {
  return placeholdersLeftIn(value)
    .map((written) => written.slice(2, -2).trim())
    .filter(isVariableName);
}
